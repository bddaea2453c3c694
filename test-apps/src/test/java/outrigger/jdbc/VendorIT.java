package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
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

  /**
   * With no server to make them, blank objects of the vendor's classes come from a driver of our
   * own.
   */
  @Test
  void itsConnectionsStatementsAndResultsWeaveAndVerify() throws Exception {
    Deque<Object> handedOut = new ArrayDeque<>();
    Driver standIn = new StandInDriver(handedOut);
    String own = "jdbc:homespun://127.0.0.1:1/" + folder;
    Bean dep = Bean.protect(own, "");
    Connection maker =
        handOut(
            handedOut,
            Homespun.proxy(
                Connection.class,
                (self, method, arguments) ->
                    method.getName().equals("getAutoCommit") ? true : handedOut.poll()),
            () -> standIn.connect(own, null));
    Statement asker =
        handOut(
            handedOut,
            Homespun.proxy(Statement.class, (self, method, arguments) -> handedOut.poll()),
            maker::createStatement);
    Set<Class<?>> kinds = new HashSet<>();
    for (Class<?> type : concreteClasses()) {
      dep.invoke("resetBreaker");
      if (Connection.class.isAssignableFrom(type)) {
        Connection connection = handOut(handedOut, blank(type), () -> standIn.connect(own, null));
        dep.invoke("forceOpen");
        Bank.isRejected("breaker", connection::setSavepoint);
        kinds.add(Connection.class);
      } else if (Statement.class.isAssignableFrom(type)) {
        Statement statement = handOut(handedOut, blank(type), maker::createStatement);
        dep.invoke("forceOpen");
        Bank.isRejected("breaker", () -> statement.executeUpdate("delete from account"));
        kinds.add(Statement.class);
      } else if (ResultSet.class.isAssignableFrom(type)) {
        handOut(
            handedOut,
            blank(type),
            () -> asker.executeQuery("select 1")); // a failure is an internal error
        kinds.add(ResultSet.class);
      }
    }
    assertThat(kinds).hasSize(3);
  }

  private static <T> T handOut(Deque<Object> handedOut, Object next, Callable<T> by)
      throws Exception {
    handedOut.add(next);
    return by.call();
  }

  /** Those of the driver proper, without its proxies and its parts for other platforms. */
  private List<Class<?>> concreteClasses() throws Exception {
    List<Class<?>> classes = new ArrayList<>();
    try (ZipFile jar = new ZipFile(Versions.jars(folder)[0])) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry
            .getName()
            .matches(
                "(oracle/jdbc/driver/(T4C|Oracle.*Wrapper|.*ResultSet)|com/microsoft/sqlserver/jdbc/SQLServer(Conn|Stat|Prep|Call|Res)|net/sourceforge/jtds/jdbc/|com/ibm/db2/jcc/(t4/|am/(k[no]|ResultSet|CallableStatement)\\.)).*class")) {
          catchThrowable(
              () ->
                  classes.add(
                      Versions.loader(folder)
                          .loadClass(entry.getName().replace(".class", "").replace('/', '.'))));
        }
      }
    }
    classes.removeIf(type -> Modifier.isAbstract(type.getModifiers()));
    return classes;
  }

  private static Object blank(Class<?> type) throws Exception {
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    return instance
        .getType()
        .getMethod("allocateInstance", Class.class)
        .invoke(instance.get(null), type);
  }

  private static final class StandInDriver extends Homespun {
    private final Deque<Object> handedOut;

    StandInDriver(Deque<Object> handedOut) {
      this.handedOut = handedOut;
    }

    @Override
    public Connection connect(String url, Properties info) {
      return (Connection) handedOut.poll();
    }
  }
}
