package outrigger.jdbc.pool;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** The methods in which each pool lends a connection, takes it back, and makes or checks one. */
public final class PoolHooks extends Library {
  enum Point {
    BORROW,
    RETURN,
    UPKEEP,
    /** The borrower is about to wait. */
    WAIT,
    /** A static sleep between tries, which an interrupt would turn into a spin. */
    PAUSE,
    /** Decides whether an exception shows that the connection is dead. */
    JUDGE_ERROR
  }

  /** The name of its constant in {@link Pool}, which is loaded only with the pool itself. */
  private final String pool;

  private PoolHooks(String name, String pool) {
    super(name);
    this.pool = pool;
  }

  public static PoolHooks hikari() {
    PoolHooks hooks = new PoolHooks("HikariCP", "HIKARI");
    String prefix = "com.zaxxer.hikari.";
    hooks.around(prefix + "HikariDataSource", Point.BORROW, "getConnection()");
    hooks.around(prefix + "pool.HikariPool", Point.WAIT, "addBagItem(");
    hooks.around(prefix + "util.SuspendResumeLock", Point.WAIT, "acquire()");
    hooks.around(prefix + "util.UtilityElf", Point.PAUSE, "quietlySleep(");
    hooks.around(prefix + "pool.ProxyConnection", Point.RETURN, "close()");
    hooks.around(prefix + "pool.ProxyConnection", Point.JUDGE_ERROR, "checkException(");
    hooks.around(
        prefix + "pool.PoolBase",
        Point.UPKEEP,
        "newConnection(",
        "isConnectionAlive(",
        "isConnectionDead(");
    return hooks;
  }

  /** Versions 1 and 2, and the copies of both in Tomcat. */
  public static PoolHooks dbcp() {
    PoolHooks hooks = new PoolHooks("Commons DBCP", "DBCP");
    for (String version :
        new String[] {"commons.dbcp2", "commons.dbcp", "tomcat.dbcp.dbcp2", "tomcat.dbcp.dbcp"}) {
      String prefix = "org.apache." + version + ".";
      hooks.around(prefix + "PoolableConnection", Point.RETURN, "close()");
      hooks.around(prefix + "BasicDataSource", Point.BORROW, "getConnection()");
      hooks.around(prefix + "PoolingDataSource", Point.BORROW, "getConnection()");
      hooks.around(prefix + "datasources.InstanceKeyDataSource", Point.BORROW, "getConnection(");
      hooks.around(prefix + "cpdsadapter.PooledConnectionImpl", Point.RETURN, "notifyListeners()");
      for (String factory :
          new String[] {
            "Poolable", "datasources.CPDS", "datasources.KeyedCPDS", "datasources.Abstract"
          }) {
        hooks.around(
            prefix + factory + "ConnectionFactory",
            Point.UPKEEP,
            "makeObject(",
            "validateObject(",
            "validateConnection(");
      }
    }
    return hooks;
  }

  public static PoolHooks tomcat() {
    PoolHooks hooks = new PoolHooks("Tomcat JDBC", "TOMCAT");
    String prefix = "org.apache.tomcat.jdbc.pool.";
    hooks.around(prefix + "DataSourceProxy", Point.BORROW, "getConnection(");
    hooks.around(prefix + "ConnectionPool", Point.RETURN, "returnConnection(");
    hooks.around(
        prefix + "PooledConnection", Point.UPKEEP, "connect()", "validate(ILjava/lang/String;)");
    return hooks;
  }

  public static PoolHooks c3p0() {
    PoolHooks hooks = new PoolHooks("c3p0", "C3P0");
    String prefix = "com.mchange.v2.c3p0.impl.";
    hooks.around(prefix + "AbstractPoolBackedDataSource", Point.BORROW, "getConnection(");
    hooks.around(prefix + "NewPooledConnection", Point.RETURN, "markClosedProxyConnection(");
    hooks.around(prefix + "NewPooledConnection", Point.UPKEEP, "handleThrowable(");
    hooks.around(
        prefix + "C3P0PooledConnectionPool$1PooledConnectionResourcePoolManager",
        Point.UPKEEP,
        "acquireResource(",
        "refurbishResourceOnCheckin(",
        "refurbishResourceOnCheckout(",
        "refurbishIdleResource(");
    return hooks;
  }

  public static PoolHooks druid() {
    PoolHooks hooks = new PoolHooks("Druid", "DRUID");
    String prefix = "com.alibaba.druid.pool.";
    hooks.around(prefix + "DruidDataSource", Point.BORROW, "getConnection(J)");
    hooks.around(prefix + "DruidDataSource", Point.RETURN, "recycle(");
    hooks.around(
        prefix + "DruidAbstractDataSource",
        Point.UPKEEP,
        "createPhysicalConnection(",
        "validateConnection(",
        "testConnectionInternal(");
    return hooks;
  }

  @Override
  public Adapter newAdapter(Services services) {
    return new PoolAdapter(Pool.valueOf(pool), services);
  }
}
