package outrigger.jdbc;

import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;

/** Asks a data source where it connects to, by the properties that JDBC and the pools define. */
public final class DataSourceUrls {
  private static final String[] URLS = {"getJdbcUrl", "getUrl", "getURL"};
  private static final String[] INNER = {
    "getDataSource", "getConnectionPoolDataSource", "getNestedDataSource"
  };
  private static final int MAX_DEPTH = 3;

  /** The schemes of the drivers whose packages do not have them as their second word. */
  private static final String[][] SCHEMES = {
    {"com.microsoft.sqlserver.", "sqlserver"},
    {"com.ibm.db2.", "db2"},
    {"com.ibm.as400.", "as400"},
    {"net.sourceforge.jtds.", "jtds:sqlserver"},
    {"org.apache.derby.", "derby"},
    {"oracle.", "oracle"},
  };

  private DataSourceUrls() {}

  /** Null where it does not tell. */
  public static @Nullable String ofDriver(Object source) {
    return of(source, source.getClass().getName());
  }

  /** The URL that a pool was given, itself or in the data source that it draws on. */
  public static @Nullable String ofPool(Object pool) {
    // HikariCP can be given a class and its properties, in place of a data source.
    Object className = first(pool, "getDataSourceClassName");
    Object properties = className == null ? null : first(pool, "getDataSourceProperties");
    if (properties != null) {
      return of(properties, String.valueOf(className));
    }
    Object source = pool;
    for (int depth = 0; source != null && depth < MAX_DEPTH; depth++) {
      Object inner = first(source, INNER);
      String url = inner == null ? ofDriver(source) : null;
      if (url != null) {
        return url;
      }
      source = inner;
    }
    return null;
  }

  private static @Nullable String of(Object source, String className) {
    String url = stated(source);
    return url != null ? url : fromParts(source, schemeOf(className));
  }

  private static @Nullable String stated(Object source) {
    Object url = first(source, URLS);
    // SQL Server's gives its bare scheme where it was set up by parts.
    return url instanceof String && JdbcUrl.isOne((String) url) && !((String) url).endsWith("://")
        ? (String) url
        : null;
  }

  private static @Nullable String fromParts(Object source, String scheme) {
    Object server = first(source, "getServerName");
    Object database =
        scheme.equals("sqlserver") ? null : first(source, "getServiceName", "getDatabaseName");
    if (server == null || server.toString().isEmpty()) {
      return scheme.equals("derby") && database != null ? "jdbc:derby:" + database : null;
    }
    String port = String.valueOf(first(source, "getPortNumber"));
    return "jdbc:"
        + scheme
        + "://"
        + server
        + (port.matches("[1-9]\\d*") ? ":" + port : "")
        + (database == null ? "" : "/" + database);
  }

  private static String schemeOf(String className) {
    for (String[] row : SCHEMES) {
      if (className.startsWith(row[0])) {
        return row[1];
      }
    }
    String[] words = className.split("\\.", -1);
    return words[Math.min(1, words.length - 1)].toLowerCase(Locale.ROOT);
  }

  private static @Nullable Object first(Object source, String... getters) {
    for (String getter : getters) {
      try {
        Object value =
            source instanceof Properties
                ? property((Properties) source, getter)
                : source.getClass().getMethod(getter).invoke(source);
        if (value != null) {
          return value;
        }
      } catch (ReflectiveOperationException | LinkageError ignored) {
        // It has no such property, or none yet.
      }
    }
    return null;
  }

  private static @Nullable Object property(Properties properties, String getter) {
    return properties.entrySet().stream()
        .filter(each -> getter.equalsIgnoreCase("get" + each.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }
}
