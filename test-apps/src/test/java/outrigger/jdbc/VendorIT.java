package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Properties;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Listener;
import outrigger.kit.Setters;
import outrigger.kit.Versions;

/** The drivers whose servers cannot run here, as far as they can be tried without one. */
@ParameterizedClass
@CsvSource(
    delimiter = '|',
    value = {
      "oracle-23 | oracle.jdbc.OracleDriver | jdbc:oracle:thin:app/hunter2secret@//127.0.0.1:%d/bank | oracle.jdbc.pool.OracleDataSource",
      "oracle-19 | oracle.jdbc.OracleDriver | jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(PROTOCOL=tcp)(HOST=127.0.0.1)(PORT=%d))(CONNECT_DATA=(SID=bank))) | oracle.jdbc.pool.OracleDataSource",
      "sqlserver | com.microsoft.sqlserver.jdbc.SQLServerDriver | jdbc:sqlserver://127.0.0.1:%d;databaseName=bank | com.microsoft.sqlserver.jdbc.SQLServerDataSource",
      "jtds | net.sourceforge.jtds.jdbc.Driver | jdbc:jtds:sqlserver://127.0.0.1:%d/bank | net.sourceforge.jtds.jdbcx.JtdsDataSource",
      "db2 | com.ibm.db2.jcc.DB2Driver | jdbc:db2://127.0.0.1:%d/bank:password=hunter2secret; | com.ibm.db2.jcc.DB2SimpleDataSource",
    })
class VendorIT {
  private static final int DEADLINE = 1500;

  @Parameter(0)
  String folder;

  @Parameter(1)
  String driverClass;

  @Parameter(2)
  String urlFormat;

  @Parameter(3)
  String dataSourceClass;

  private Listener silent;
  private String url;

  @BeforeAll
  static void keepOracleOnLoopback() {
    System.setProperty("oracle.jdbc.fanEnabled", "false");
  }

  @BeforeEach
  void listen() throws Exception {
    silent = Listener.silent();
    url = String.format(urlFormat, silent.port());
  }

  @AfterEach
  void close() throws Exception {
    silent.close();
  }

  private Object make(String className) throws Exception {
    return Versions.loader(folder).loadClass(className).getConstructor().newInstance();
  }

  private void endsAtTheDeadline(ThrowingCallable login) {
    Bean dep = Bean.protect(url, "deadline = " + DEADLINE + "ms");
    SQLException error =
        Expect.endsAfter(DEADLINE, SQLTransientConnectionException.class, "deadline", login);
    assertThat(error.getSQLState()).isEqualTo("08001");
    assertThat(silent.connections()).isPositive();
    assertThat(dep.counts("Calls", "Timeouts")).containsOnly(1);
    assertThat((String) Bean.AGENT.get("EffectiveConfig")).doesNotContain("hunter2secret");
  }

  @Test
  void aHungLoginThroughTheDriverEndsAtTheDeadline() throws Exception {
    Driver driver = (Driver) make(driverClass);
    Properties login = new Properties();
    login.setProperty("user", "app");
    if (!url.contains("hunter2secret")) {
      login.setProperty("password", "hunter2secret");
    }
    endsAtTheDeadline(() -> driver.connect(url, login));
  }

  @Test
  void aHungLoginThroughADataSourceThatWasSetUpByPartsEndsAtTheDeadline() throws Exception {
    DataSource source =
        Setters.apply(
            make(dataSourceClass),
            "serverName",
            "127.0.0.1",
            "portNumber",
            silent.port(),
            "databaseName",
            "bank");
    if (folder.equals("db2") || folder.startsWith("oracle")) {
      Setters.apply(source, "driverType", folder.equals("db2") ? (Object) 4 : "thin");
    }
    endsAtTheDeadline(() -> source.getConnection("app", "hunter2secret"));
  }
}
