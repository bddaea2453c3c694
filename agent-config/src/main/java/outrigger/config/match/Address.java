package outrigger.config.match;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a call goes, in the terms that patterns match. It holds no credentials and no query. */
public final class Address {
  /** Stands for the port where none is written and the scheme has no usual one. */
  public static final int NO_PORT = -1;

  final String scheme;
  final String host;
  final int port;
  final String path;

  Address(String scheme, String host, int port, String path) {
    this.scheme = scheme;
    this.host = host;
    this.port = port;
    this.path = path;
  }

  /** The address of an HTTP call. {@code path} is as sent; a query in it is ignored. */
  public static Address http(String scheme, String host, int port, @Nullable String path) {
    String lowerScheme = scheme.toLowerCase(Locale.ROOT);
    int usualPort = lowerScheme.equals("https") ? 443 : 80;
    return new Address(
        lowerScheme, normalHost(host), port < 0 ? usualPort : port, path == null ? "" : path);
  }

  /** {@code scheme://host:port}, the name of a discovered HTTP destination. */
  public String origin() {
    return scheme + "://" + host + ":" + port;
  }

  /** The path as sent, without any query. */
  public String host() {
    return host;
  }

  public String path() {
    return path.substring(0, JdbcUrl.indexOfAny(path, "?#", 0));
  }

  /** Whether the two differ in nothing but their queries. */
  public boolean isSameAs(Address other) {
    return origin().equals(other.origin()) && path().equals(other.path());
  }

  /** Whether the text is exactly what {@link #origin} gives for some call. */
  public static boolean isOrigin(String text) {
    if (!text.startsWith("http://") && !text.startsWith("https://")) {
      return false;
    }
    return ofOrigin(text).origin().equals(text);
  }

  /** The root of what {@link #origin} gives. */
  public static Address ofOrigin(String origin) {
    int slashes = origin.indexOf("://");
    return ofAuthority(
        origin.substring(0, slashes), origin.substring(slashes + "://".length()), 0, "");
  }

  static String normalHost(String host) {
    String lower = host.toLowerCase(Locale.ROOT);
    if (lower.indexOf(':') >= 0 && !lower.startsWith("[")) {
      return "[" + lower + "]";
    }
    return lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower;
  }

  /** Splits {@code host}, {@code host:port} or {@code [v6]:port}; a bad port is kept as host. */
  static Address ofAuthority(String scheme, String authority, int usualPort, String path) {
    int colon = authority.lastIndexOf(':');
    if (colon > authority.lastIndexOf(']')) {
      try {
        int port = Integer.parseInt(authority.substring(colon + 1));
        return new Address(scheme, normalHost(authority.substring(0, colon)), port, path);
      } catch (NumberFormatException e) {
        return new Address(scheme, authority.toLowerCase(Locale.ROOT), usualPort, path);
      }
    }
    return new Address(scheme, normalHost(authority), usualPort, path);
  }
}
