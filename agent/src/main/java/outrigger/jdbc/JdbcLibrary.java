package outrigger.jdbc;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/**
 * A driver's hooks. The methods are JDBC's, so a driver only names the classes that declare them.
 */
public abstract class JdbcLibrary extends Library {
  private static final String XID = "(Ljavax/transaction/xa/Xid;";

  private static final String[] EXECUTES = {
    "execute()",
    "execute(Ljava/lang/String;",
    "executeQuery()",
    "executeQuery(Ljava/lang/String;",
    "executeUpdate()",
    "executeUpdate(Ljava/lang/String;",
    "executeLargeUpdate()",
    "executeLargeUpdate(Ljava/lang/String;"
  };

  private static final String[] STREAM_SETTERS = {
    "setAsciiStream(",
    "setUnicodeStream(",
    "setBinaryStream(",
    "setCharacterStream(",
    "setNCharacterStream(",
    "setBlob(",
    "setClob(",
    "setNClob(",
    "setSQLXML("
  };

  private static final String[] CHORES = {
    "setReadOnly(Z)",
    "isReadOnly()",
    "getTransactionIsolation()",
    "setCatalog(Ljava/lang/String;)",
    "setSchema(Ljava/lang/String;)",
    "getSchema()"
  };

  protected JdbcLibrary(String name) {
    super(name);
  }

  protected abstract Dialect newDialect();

  @Override
  public Adapter newAdapter(Services services) {
    return new JdbcAdapter(newDialect(), services);
  }

  /** For a library whose adapter adds to the usual one. */
  protected static Adapter adapterFor(Dialect dialect, Services services) {
    return new JdbcAdapter(dialect, services);
  }

  protected final void driver(String className) {
    around(
        className,
        JdbcPoint.CONNECT,
        "connect(Ljava/lang/String;Ljava/util/Properties;)Ljava/sql/Connection;");
  }

  protected final void dataSource(String className) {
    around(
        className, JdbcPoint.CONNECT, "getConnection(", "getPooledConnection(", "getXAConnection(");
  }

  protected final void connections(String... classNames) {
    for (String className : classNames) {
      around(className, JdbcPoint.COMMIT, "commit()");
      around(className, JdbcPoint.SET_AUTO_COMMIT, "setAutoCommit(Z)");
      around(className, JdbcPoint.ROLLBACK, "rollback()", "rollback(Ljava/sql/Savepoint;)");
      around(
          className, JdbcPoint.SET_SAVEPOINT, "setSavepoint()", "setSavepoint(Ljava/lang/String;)");
      around(className, JdbcPoint.RELEASE_SAVEPOINT, "releaseSavepoint(Ljava/sql/Savepoint;)");
      around(className, JdbcPoint.SET_ISOLATION, "setTransactionIsolation(I)");
      around(className, JdbcPoint.VALIDATE, "isValid(I)");
      around(className, JdbcPoint.CHORE, CHORES);
      around(className, JdbcPoint.PROBE, "getHoldability()");
      around(className, JdbcPoint.CLOSE, "close()");
      around(className, JdbcPoint.ABORT, "abort(Ljava/util/concurrent/Executor;)");
    }
  }

  /** They are named by their arguments too, since drivers have inner methods of the same names. */
  protected final void statements(String... classNames) {
    for (String className : classNames) {
      around(className, JdbcPoint.EXECUTE, EXECUTES);
      around(className, JdbcPoint.EXECUTE_BATCH, "executeBatch()", "executeLargeBatch()");
      around(className, JdbcPoint.CANCEL_STATEMENT, "cancel()");
      around(className, JdbcPoint.CHORE, "getMetaData()", "getParameterMetaData()");
    }
  }

  /** For a driver whose statements are retried: a stream can be sent only once. */
  protected final void parameters(String... classNames) {
    for (String className : classNames) {
      around(className, JdbcPoint.BIND_STREAM, STREAM_SETTERS);
      around(className, JdbcPoint.BIND_OBJECT, "setObject(ILjava/lang/Object;");
    }
  }

  /** For a driver with no method that fetches many rows at a time: see {@link Streams}. */
  protected final void streamedResults(String... classNames) {
    for (String className : classNames) {
      onFailure(className, JdbcPoint.FAILED, "next()", "close()");
    }
  }

  protected final void xaResources(String... classNames) {
    for (String className : classNames) {
      around(className, JdbcPoint.XA_START, "start" + XID);
      around(className, JdbcPoint.XA_END, "end" + XID);
      around(className, JdbcPoint.XA_PREPARE, "prepare" + XID);
      around(className, JdbcPoint.XA_COMMIT, "commit" + XID);
      around(className, JdbcPoint.XA_ROLLBACK, "rollback" + XID);
      around(className, JdbcPoint.XA_RECOVER, "recover(I)", "forget" + XID);
    }
  }
}
