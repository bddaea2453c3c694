package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;

@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#known")
class SqlMatchIT extends Bank {
  private Bean second;

  @BeforeEach
  void matchTheSecondAccount() {
    second = Bean.protect(url, "sql = \"\"\"WHERE\\s+id = 2\\b\"\"\", cancel-grace = 5s");
  }

  @Test
  void statementsAndBatchesThatMatchBelongToTheNarrowerDestination() throws Exception {
    execute(add(1, 1));
    execute(add(2, 1));
    connection.prepareStatement(add(2, 1)).execute();
    Statement batch = connection.createStatement();
    batch.addBatch(add(1, 1));
    batch.addBatch(add(2, 1));
    batch.executeBatch();
    connect();
    assertThat(dep.count("Calls")).isEqualTo(2);
    assertThat(second.count("Calls")).isEqualTo(3);
    second.invoke("forceOpen");
    isRejected("breaker", () -> execute(add(2, 1)));
    execute(add(1, 1));
  }

  @Test
  void inATransactionAdmittedElsewhereItSuppliesOnlyItsDeadlineAndCounters() throws Exception {
    connection.setAutoCommit(false);
    execute(add(1, -30));
    second.invoke("forceOpen");
    execute(add(2, 30));
    second.invoke("resetBreaker");
    second.configure(WITH_DEADLINE + ", breaker.consecutive-failures = 1");
    isCancelled(() -> execute(slowAdd(2, 1)));
    isBroken(connection::commit);
    assertThat(second.counts("Calls", "Timeouts", "BreakerOpenings")).containsExactly(2, 1, 1);
    assertThat(second.get("BreakerState")).isEqualTo("CLOSED");
  }
}
