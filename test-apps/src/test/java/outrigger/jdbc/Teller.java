package outrigger.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;
import javax.sql.XAConnection;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Connections that a {@link Resident} keeps from one request to the next. */
public final class Teller {
  private static final Xid BRANCH = new XaIT.BranchId();
  private static DataSource pool;
  private static Connection connection;
  private static PreparedStatement prepared;
  private static XAResource resource;

  private Teller() {}

  public static void open(String database, String url, String preparedSql) throws Exception {
    connection = Database.valueOf(database).connect(url);
    prepared = connection.prepareStatement(preparedSql);
  }

  public static void openPool(String kind, String url) throws Exception {
    pool = Pool.valueOf(kind).open(Database.POSTGRES, url, 1, false);
  }

  public static void startBranch(String database, String url) throws Exception {
    XAConnection xa = Database.valueOf(database).xaSource(url).getXAConnection();
    connection = xa.getConnection();
    resource = xa.getXAResource();
    resource.start(BRANCH, XAResource.TMNOFLAGS);
  }

  public static void endBranch() throws XAException {
    resource.end(BRANCH, XAResource.TMSUCCESS);
  }

  public static void commitBranch() throws XAException {
    resource.commit(BRANCH, true);
  }

  public static String execute(String sql) throws SQLException {
    return Bank.execute(connection, sql);
  }

  public static int executePrepared() throws SQLException {
    return prepared.executeUpdate();
  }

  public static String borrowAnd(String sql) throws SQLException {
    try (Connection borrowed = pool.getConnection()) {
      return Bank.execute(borrowed, sql);
    }
  }

  /** A driver may keep the stack, with the agent on it, on which a connection was closed. */
  public static void forget() {
    connection = null;
    prepared = null;
  }

  public static void begin() throws SQLException {
    connection.setAutoCommit(false);
  }

  public static void commit() throws SQLException {
    connection.commit();
  }
}
