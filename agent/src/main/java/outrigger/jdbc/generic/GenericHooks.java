package outrigger.jdbc.generic;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Hook;
import outrigger.hook.Library;
import outrigger.hook.Services;
import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/**
 * Every other driver, through JDBC's own methods. Drivers and data sources are known by their names
 * or when they register, and the other classes when the first object of each is returned.
 */
public final class GenericHooks extends JdbcLibrary implements Library.Recognizer {
  static final String SOURCE = "a driver or data source";
  static final String POOLED = "a pooled connection";
  static final String XA_RESOURCE = "an XA resource";
  static final String CONNECTION = "a connection";
  static final String STATEMENT = "a statement";
  static final String RESULT = "a result";
  static final String RESULT_BY_ROW = "a result whose socket cannot be followed";

  /** The JDK, drivers with hooks of their own, and libraries that only wrap drivers. */
  private static final String[] NOT_GENERIC = {
    "java/",
    "javax/",
    "jdk/",
    "sun/",
    "com/sun/",
    "org/postgresql/",
    "com/mysql/",
    "org/gjt/mm/",
    "org/mariadb/",
    "org/h2/",
    "org/sqlite/",
    "com/zaxxer/",
    "org/apache/commons/",
    "org/apache/tomcat/",
    "com/mchange/",
    "com/alibaba/druid/",
    "io/agroal/",
    "oracle/ucp/",
    "org/springframework/",
    "org/hibernate/",
    "org/apache/ibatis/",
    "com/p6spy/",
    "net/ttddyy/",
    "io/opentelemetry/",
    "org/testcontainers/"
  };

  /** What only this library needs to see. */
  enum Point {
    REGISTER,
    HANDLE,
    XA_RESOURCE,
    CREATE_STATEMENT,
    ADD_BATCH,
    CLEAR_BATCH,
    RESULT
  }

  public GenericHooks() {
    super("");
    around(
        "java.sql.DriverManager",
        Point.REGISTER,
        "registerDriver(Ljava/sql/Driver;Ljava/sql/DriverAction;)");
    driver(SOURCE);
    dataSource(SOURCE);
    around(POOLED, Point.HANDLE, "getConnection()");
    around(POOLED, Point.XA_RESOURCE, "getXAResource()");
    xaResources(XA_RESOURCE);
    connections(CONNECTION);
    around(CONNECTION, Point.CREATE_STATEMENT, "createStatement(");
    around(
        CONNECTION,
        JdbcPoint.PREPARE,
        "prepareStatement(Ljava/lang/String;",
        "prepareCall(Ljava/lang/String;");
    around(CONNECTION, JdbcPoint.CHORE, "getAutoCommit()");
    statements(STATEMENT);
    around(STATEMENT, Point.ADD_BATCH, "addBatch(Ljava/lang/String;)");
    around(STATEMENT, Point.CLEAR_BATCH, "clearBatch()");
    around(STATEMENT, Point.RESULT, "getResultSet()");
    around(STATEMENT, JdbcPoint.MAYBE_FETCH, "getMoreResults(");
    around(RESULT_BY_ROW, JdbcPoint.MAYBE_FETCH, "next()");
    onFailure(RESULT, JdbcPoint.FAILED, "next()", "close()", Hook.EVERY_GETTER);
  }

  @Override
  public @Nullable String roleOf(String internalName) {
    return isNamedAsSource(internalName) && isGeneric(internalName) ? SOURCE : null;
  }

  @Override
  public Adapter newAdapter(Services services) {
    return new GenericAdapter(services, dialect -> adapterFor(dialect, services));
  }

  @Override
  protected Dialect newDialect() {
    return new GenericDialect();
  }

  /** Whether a driver needs weaving although its name did not give it away. */
  static boolean isOddlyNamed(Class<?> driver) {
    return isGeneric(driver) && !isNamedAsSource(driver.getName());
  }

  static boolean isGeneric(Class<?> type) {
    return isGeneric(type.getName().replace('.', '/'));
  }

  private static boolean isNamedAsSource(String internalName) {
    return internalName.contains("Driver") || internalName.contains("DataSource");
  }

  private static boolean isGeneric(String internalName) {
    for (String prefix : NOT_GENERIC) {
      if (internalName.startsWith(prefix)) {
        return false;
      }
    }
    return true;
  }
}
