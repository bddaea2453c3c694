package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Expect;

/** A statement is repeated only where the server has said that nothing of it remains. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#servers")
class RetryIT extends Bank {
  private static final String LOCKING_READ = "select n from account where id = 1 for update";

  private Connection holder;

  @BeforeEach
  void lockTheFirstAccount() throws Exception {
    // MySQL's shortest is a second, so there the tests use a trigger that raises the same error.
    if (database.isPostgres()) {
      execute("set lock_timeout = 20");
      holder = lock(1);
    } else {
      audit(
          "create trigger conflict before update on account for each row begin if old.id = 1 then signal sqlstate 'HY000' set mysql_errno = 1205; end if; end");
    }
    dep.configure("retry { writes = true, backoff.max = 1ms }");
    dep.invoke("resetCounters");
  }

  private void failsAfterAttempts(int attempts, ThrowingCallable call) {
    long before = dep.count("Attempts");
    assertThatThrownBy(call).isInstanceOf(SQLException.class).hasMessageNotContaining("outrigger");
    assertThat(dep.count("Attempts") - before).isEqualTo(attempts);
  }

  @Test
  void aWriteThatMetARealLockTimeoutIsAppliedOnce() throws Exception {
    if (database.isMysql()) {
      audit("drop trigger conflict");
      execute("set innodb_lock_wait_timeout = 1");
      holder = lock(1);
    }
    dep.configure(
        "retry { max-attempts = 100, budget.reserve = 100 }, breaker.consecutive-failures = 1");
    PreparedStatement write = connection.prepareStatement(add(1, "?"));
    write.setObject(1, 5);
    Future<Integer> updated = Expect.inBackground(write::executeUpdate);
    Expect.eventually("it has been repeated", () -> dep.count("Retries") > 0);
    holder.commit();
    assertThat(updated.get()).isEqualTo(1);
    assertThat(balances()).isEqualTo("105 100");
    assertThat(dep.counts("RetrySuccesses", "Failures", "BreakerOpenings"))
        .containsExactly(1, 0, 0);
  }

  @Test
  void onlyASingleStatementOutsideATransactionIsRepeated() throws Exception {
    failsAfterAttempts(3, () -> execute(add(1, 5)));
    failsAfterAttempts(
        3, () -> execute("/* the error before did not open a transaction */ " + add(1, 5) + ";"));
    failsAfterAttempts(1, () -> execute(add(2, 1) + "; " + add(1, 5)));
    Statement batch = connection.createStatement();
    batch.addBatch(add(1, 5));
    failsAfterAttempts(1, batch::executeBatch);
    execute("begin");
    failsAfterAttempts(1, () -> execute(add(1, 5)));
    execute("rollback");
    connection.setAutoCommit(false);
    failsAfterAttempts(1, () -> execute(add(1, 5)));
  }

  @Test
  void aStreamIsSentOnlyOnce() throws Exception {
    PreparedStatement write = connection.prepareStatement(add(1, "length(?)"));
    write.setBinaryStream(1, new ByteArrayInputStream(new byte[3]), 3);
    failsAfterAttempts(1, write::execute);
    if (database.isMysql()) {
      PreparedStatement asObject = connection.prepareStatement(add(1, "length(?)"));
      asObject.setObject(1, new ByteArrayInputStream(new byte[3]));
      failsAfterAttempts(1, asObject::execute);
    }
  }

  @Test
  void aProcedureIsNeverRepeated() throws Exception {
    String body = "begin " + add(2, 1) + "; " + add(1, 5) + "; end";
    if (database.isMysql()) {
      audit("drop procedure if exists both_accounts");
      audit("create procedure both_accounts() " + body);
    }
    failsAfterAttempts(
        1, () -> execute(database.isMysql() ? "call both_accounts()" : "do $$ " + body + " $$"));
  }

  @Test
  void onMysqlWritesAreRepeatedOnlyWhenTheSettingsSaySo() throws Exception {
    dep.configure("retry.writes = false");
    failsAfterAttempts(database.isMysql() ? 1 : 3, () -> execute(add(1, 5)));
    if (database.isMysql()) {
      audit("drop trigger conflict");
      execute("set innodb_lock_wait_timeout = 1");
      lock(1);
    }
    dep.configure("retry.max-attempts = 2");
    failsAfterAttempts(2, () -> execute(LOCKING_READ));
  }
}
