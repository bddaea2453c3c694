package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Expect;

/** Locks, procedures and TLS, on the servers that have them. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#servers")
class ServerIT extends Bank {
  @Override
  boolean usesLink() {
    return true;
  }

  private String running(String part) throws SQLException {
    return audit(
        database.isPostgres()
            ? "select count(*) from pg_stat_activity where state = 'active' and query like 'update%"
                + part
                + "%'"
            : "select count(*) from information_schema.processlist where info like 'update%"
                + part
                + "%'");
  }

  @Test
  void aLockWaitIsCancelledOnTheServer() throws Exception {
    Connection holder = lock(1);
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute(add(1, 5)));
    assertThat(running("5")).isEqualTo("0");
    holder.commit();
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void theWorkStopsEvenWhenTheCutComesFirst() throws Exception {
    dep.configure(WITH_DEADLINE + ", cancel-grace = 0");
    Expect.refused(SQLException.class, "deadline", () -> execute(slowAdd(1, 5)));
    Expect.eventually("nothing sleeps", () -> running("sleep").equals("0"));
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aCallableStatementIsCountedOnceAndIsUnknownWhenCancelled() throws Exception {
    String body = add(1, "amount") + "; " + add(2, "amount") + "; end";
    audit("drop procedure if exists pay");
    audit("drop function if exists pay");
    audit(
        database.isPostgres()
            ? "create function pay(amount int) returns void language plpgsql as $$ begin "
                + body
                + " $$"
            : "create procedure pay(amount int) begin " + body);
    dep.invoke("forceOpen");
    CallableStatement pay = connection.prepareCall("{call pay(?)}");
    dep.invoke("resetBreaker");
    pay.setInt(1, 5);
    pay.execute();
    assertThat(dep.count("Calls")).isEqualTo(1);
    lock(2);
    dep.configure(WITH_DEADLINE);
    isUnknown(SQLException.class, "HY000", pay::execute);
  }

  @Test
  void aWriteThatIsBlockedInsideTlsEndsAtTheDeadline() throws Exception {
    assumeFalse(Host.hasDocker(), "the containers have no certificate");
    assumeFalse(
        database == Database.CONNECTOR_J_8_0,
        "it has only versions of TLS that Java has switched off");
    Connection secure = closedAfterwards(database.connect(withTls()));
    String cipher =
        database.isPostgres()
            ? "select cipher from pg_stat_ssl where pid = pg_backend_pid()"
            : "show status where variable_name = 'Ssl_cipher' and value != ''";
    assertThat(execute(secure, cipher)).isNotNull();
    PreparedStatement upload = secure.prepareStatement(add(1, "length(?)"));
    upload.setString(1, new String(new char[15 << 20]).replace('\0', 'x'));
    dep.configure(WITH_CUT);
    link.freeze();
    isUnknown(SQLNonTransientConnectionException.class, "08006", upload::execute);
  }

  private String withTls() {
    switch (database.family) {
      case POSTGRES:
        return url.replace("sslmode=disable", "sslmode=require");
      case CONNECTOR_J:
        return url.replace(
            "useSSL=false",
            "useSSL=true&requireSSL=true&verifyServerCertificate=false&enabledTLSProtocols=TLSv1.2");
      default:
        return url.replace(
            "sslMode=disable",
            database == Database.MARIADB_2_7
                ? "useSsl=true&trustServerCertificate=true"
                : "sslMode=trust");
    }
  }
}
