package outrigger.jdbc;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/**
 * A driver's hooks. The methods are JDBC's, so a driver only names the classes that declare them.
 */
public abstract class JdbcLibrary extends Library {
  protected JdbcLibrary(String name) {
    super(name);
  }

  protected abstract Dialect newDialect();

  @Override
  public final Adapter newAdapter(Services services) {
    return new JdbcAdapter(newDialect(), services);
  }

  protected final void driver(String className) {
    around(className, JdbcPoint.CONNECT, "connect(Ljava/lang/String;Ljava/util/Properties;)");
  }

  protected final void connection(String className) {
    around(className, JdbcPoint.COMMIT, "commit()");
    around(className, JdbcPoint.SET_AUTO_COMMIT, "setAutoCommit(Z)");
    around(className, JdbcPoint.ROLLBACK, "rollback(");
    around(className, JdbcPoint.SET_SAVEPOINT, "setSavepoint(");
    around(className, JdbcPoint.RELEASE_SAVEPOINT, "releaseSavepoint(");
    around(className, JdbcPoint.VALIDATE, "isValid(I)");
    around(className, JdbcPoint.CLOSE, "close()");
  }

  protected final void statements(String... classNames) {
    for (String className : classNames) {
      // By their arguments too, since drivers have inner methods of the same names.
      for (String name :
          new String[] {"execute", "executeQuery", "executeUpdate", "executeLargeUpdate"}) {
        around(className, JdbcPoint.EXECUTE, name + "()", name + "(Ljava/lang/String;");
      }
      around(className, JdbcPoint.EXECUTE_BATCH, "executeBatch()", "executeLargeBatch()");
    }
  }
}
