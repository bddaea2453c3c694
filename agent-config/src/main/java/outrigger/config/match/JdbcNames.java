package outrigger.config.match;

import static outrigger.config.match.JdbcUrl.indexOfAny;

import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the credentials and parameters out of a JDBC URL. Each vendor puts them somewhere else. */
final class JdbcNames {
  private static final String ORACLE = "jdbc:oracle:";

  private JdbcNames() {}

  static String of(String url) {
    if (isOracle(url)) {
      return ofOracle(url);
    }
    // MySQL allows a semicolon in the password before the host.
    int host =
        url.startsWith("jdbc:mysql")
            ? url.lastIndexOf('@', indexOfAny(url, "/?", url.indexOf("://") + "://".length()))
            : 0;
    String bare = url.substring(0, indexOfAny(url, "?;", Math.max(host, 0)));
    int slashes = bare.indexOf("://");
    int start =
        slashes >= 0
            ? slashes + "://".length()
            : indexOfAny(bare, ":", JdbcUrl.PREFIX.length()) + 1;
    String hosts = slashes >= 0 && bare.indexOf('(') >= 0 ? hostsByKeys(bare) : "";
    if (!hosts.isEmpty()) {

      boolean closed = bare.lastIndexOf(')') > bare.lastIndexOf('(');
      String path = closed ? bare.substring(indexOfAny(bare, "/", bare.lastIndexOf(')'))) : "";
      return bare.substring(0, start) + hosts + path;
    }
    int parameters = hasOnlyPlainParameters(bare) ? -1 : startOfParameters(bare);
    // The last @ of all: a password may hold a slash or a colon, and a database's name rarely an @.
    int credentialsEnd = bare.lastIndexOf('@', parameters < 0 ? bare.length() : parameters);
    String name = parameters < 0 ? bare : bare.substring(0, parameters);
    return credentialsEnd >= start
        ? name.substring(0, start) + name.substring(credentialsEnd + 1)
        : name;
  }

  /** Oracle's ways to name a server, as {@code jdbc:oracle://host:port/service}. */
  static String inCommonForm(String name) {
    if (!isOracle(name)) {
      return name;
    }
    int at = name.indexOf('@');
    if (at < 0) {
      return ORACLE;
    }
    String target = name.substring(at + 1).replaceFirst("^(\\w+:)?//", "");
    return ORACLE + "//" + target.replaceFirst("^([^/]+:\\d+):", "$1/");
  }

  private static boolean isOracle(String url) {
    return url.regionMatches(true, 0, ORACLE, 0, ORACLE.length())
        && !url.startsWith("//", ORACLE.length());
  }

  /** {@code jdbc:oracle:thin:user/"pass@word"@target?parameters}. */
  private static String ofOracle(String url) {
    String driver = url.substring(0, indexOfAny(url, ":@/?;", ORACLE.length()));
    String unquoted = url.replaceAll("\"[^\"]*\"", "");
    int first = unquoted.indexOf('@');
    if (first < 0) {
      return driver;
    }
    int end = indexOfAny(unquoted, "?;", first);
    int at = unquoted.lastIndexOf('@', Math.min(end, indexOfAny(unquoted, "(", first)));
    String target = unquoted.substring(at + 1, end).trim();
    if (!target.startsWith("(")) {
      return driver + ":@" + target;
    }
    Matcher service = key("service_name|sid").matcher(target);
    return driver + ":@//" + hostsByKeys(target) + (service.find() ? "/" + service.group(2) : "");
  }

  /** The {@code (host=db)(port=1)} of Oracle and MySQL, as {@code db:1}, with commas between. */
  private static String hostsByKeys(String text) {
    StringJoiner hosts = new StringJoiner(",");
    String host = null;
    String port = null;
    for (Matcher found = key("host|port").matcher(text); found.find(); ) {
      boolean isHost = found.group(1).equalsIgnoreCase("host");
      if (host != null && (isHost || port != null)) {
        hosts.add(authority(host, port));
        host = null;
        port = null;
      }
      host = isHost ? found.group(2) : host;
      port = isHost ? port : found.group(2);
    }
    return host == null ? hosts.toString() : hosts.add(authority(host, port)).toString();
  }

  private static String authority(String host, @Nullable String port) {
    return Address.normalHost(host) + (port == null ? "" : ":" + port);
  }

  private static Pattern key(String names) {
    return Pattern.compile(
        "[(,]\\s*(" + names + ")\\s*=\\s*([^,()\\s/@]+)", Pattern.CASE_INSENSITIVE);
  }

  /** In these an equals sign may be part of a file's name. */
  private static boolean hasOnlyPlainParameters(String url) {
    return url.startsWith("jdbc:h2:")
        || url.startsWith("jdbc:sqlite:")
        || url.startsWith("jdbc:postgresql:");
  }

  /** DB2 and Informix begin theirs with a colon, and Teradata with a slash. It is -1 for none. */
  private static int startOfParameters(String url) {
    int at = url.indexOf('=');
    int slashes = url.indexOf("://");
    if (slashes >= 0 && at < url.lastIndexOf('@', indexOfAny(url, "/", slashes + "://".length()))) {
      return -1; // it is in the password before the host
    }
    while (at >= 0 && ":/,".indexOf(url.charAt(at)) < 0) {
      at--;
    }
    return at;
  }
}
