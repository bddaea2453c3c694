package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import javax.sql.PooledConnection;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PgConnection;
import org.postgresql.xa.PGXADataSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;

class DataSourceIT {
  @Test
  void postgresCountsOneConnectAndGivesItsOwnClass() throws Exception {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(Database.POSTGRES.url() + "&user=app");
    Bean dep = Bean.protect(Database.POSTGRES.url(), "deadline = 30s");
    try (Connection connection = source.getConnection()) {
      assertThat(connection).isExactlyInstanceOf(PgConnection.class);
    }
    assertThat(dep.count("Calls")).isEqualTo(1);
  }

  @Test
  void aPooledH2HandleSharesTheTransactionOfItsConnection() throws Exception {
    JdbcDataSource source = new JdbcDataSource();
    source.setURL("jdbc:h2:mem:pooled");
    Bean dep = Bean.protect("jdbc:h2:mem:pooled", "");
    PooledConnection pooled = source.getPooledConnection();
    assertThat(dep.count("Calls")).isEqualTo(1);
    try (Connection handle = pooled.getConnection()) {
      handle.setAutoCommit(false);
      dep.invoke("forceOpen");
      Bank.isRejected("breaker", () -> Bank.execute(handle, "select 1"));
      Expect.refused(SQLTransientConnectionException.class, "breaker", source::getConnection);
      dep.invoke("resetBreaker");
    }
    assertThat(Bank.execute(pooled.getConnection(), "select 1"))
        .as("after the handle's rollback")
        .isEqualTo("1");
    pooled.close();
  }

  @ParameterizedTest
  @CsvSource({"POSTGRES, true", "POSTGRES, false", "H2, true", "H2, false"})
  void aBrokenXaBranchCanNeitherPrepareNorCommit(Database database, boolean onePhase)
      throws Exception {
    XAConnection connection =
        xaSource(database).getXAConnection("app", database.isPostgres() ? Postgres.PASSWORD : "");
    Bean dep = Bean.protect(database.url(), "");
    Connection handle = connection.getConnection();
    XAResource branch = connection.getXAResource();
    Xid id = new BranchId();
    branch.start(id, XAResource.TMNOFLAGS);
    dep.invoke("forceOpen");
    Bank.isRejected("breaker", () -> Bank.execute(handle, "select 1"));
    dep.invoke("resetBreaker");
    branch.end(id, XAResource.TMSUCCESS);

    Throwable refusal =
        catchThrowable(onePhase ? () -> branch.commit(id, true) : () -> branch.prepare(id));
    assertThat(refusal)
        .isInstanceOf(XAException.class)
        .hasCauseInstanceOf(SQLTransactionRollbackException.class);
    branch.rollback(id);
    assertThat(Bank.execute(handle, "select 1")).isEqualTo("1");
    connection.close();
  }

  private static XADataSource xaSource(Database database) throws Exception {
    if (database.isPostgres()) {
      PGXADataSource source = new PGXADataSource();
      source.setUrl(database.url());
      return source;
    }
    JdbcDataSource source = new JdbcDataSource();
    source.setURL(database.url());
    return source;
  }

  private static final class BranchId implements Xid {
    @Override
    public int getFormatId() {
      return 1;
    }

    @Override
    public byte[] getGlobalTransactionId() {
      return new byte[] {1};
    }

    @Override
    public byte[] getBranchQualifier() {
      return new byte[] {1};
    }
  }
}
