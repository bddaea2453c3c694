package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#sqlite")
class SqliteIT extends Bank {
  @Test
  void aTransactionThatASavepointBeganBreaksAndEndsLikeAnyOther() throws Exception {
    execute("savepoint \"Outer\"");
    execute(add(1, -30));
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute(slowAdd(2, 30)));
    isBroken(() -> execute(add(2, 30)));
    isBroken(() -> execute("release savepoint outer"));
    for (String sql :
        Arrays.asList("savepoint a", "savepoint a", add(2, 1), "release a", "release a")) {
      execute(sql);
    }
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute("select 1"));
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void aRollbackAfterAnInterruptedWriteLeavesTheConnectionInATransaction() throws Exception {
    connection.setAutoCommit(false);
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute(slowAdd(1, 5)));
    connection.rollback();
    execute(add(1, -30));
    connection.rollback();
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aLockWaitEndsAtTheDriversOwnTimeoutAndOpensNoBreaker() throws Exception {
    lock(1);
    execute("pragma busy_timeout = 50");
    dep.configure("breaker.consecutive-failures = 1, retry {}");
    assertThatThrownBy(() -> execute("begin immediate")).hasMessageContaining("locked");
    assertThatThrownBy(() -> execute(add(1, 5))).hasMessageContaining("locked");
    assertThat(dep.counts("Retries", "BreakerOpenings")).containsOnly(0);
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute("select 1"));
    dep.invoke("resetBreaker");
    assertThat(execute("select 1")).as("no transaction was open to break").isEqualTo("1");
  }
}
