package outrigger.config.match;

import java.util.List;
import java.util.Locale;

/** One {@code match} pattern, such as {@code *.example.com:8443} or {@code jdbc:h2:mem:shop}. */
public final class MatchPattern {
  private static final String ANY_HOST = "*";

  private final String text;
  private final boolean jdbc;
  private final String scheme;
  private final String host;
  private final int port;
  private final PathPattern path;

  private MatchPattern(String text, boolean jdbc, Address address) {
    this.text = text;
    this.jdbc = jdbc;
    scheme = address.scheme;
    host = jdbc && address.host.isEmpty() ? ANY_HOST : address.host;
    port = address.port;
    path = new PathPattern(address.path);
    check();
  }

  /**
   * Reads a pattern. A JDBC URL may be pasted whole: its credentials and parameters are dropped.
   *
   * @throws IllegalArgumentException with a message that holds neither
   */
  public static MatchPattern parse(String text) {
    return JdbcUrl.isOne(text) ? parseJdbc(new JdbcUrl(text)) : parseHttp(text);
  }

  private static MatchPattern parseJdbc(JdbcUrl url) {
    List<Address> addresses = url.addressesAsWritten();
    if (addresses.get(0).scheme.equals("jdbc:")) {
      throw new IllegalArgumentException("a JDBC pattern names its driver, as in jdbc:postgresql");
    }
    // A call matches if any of its hosts does, so the first of several stands for them all.
    return new MatchPattern(url.name(), true, addresses.get(0));
  }

  private static MatchPattern parseHttp(String text) {
    if (text.indexOf('?') >= 0 || text.indexOf('#') >= 0) {
      throw new IllegalArgumentException("a pattern ends at its path and cannot match a query");
    }
    int slashes = text.indexOf("://");
    String scheme = slashes < 0 ? "" : text.substring(0, slashes).toLowerCase(Locale.ROOT);
    int hostStart = slashes < 0 ? 0 : slashes + "://".length();
    int pathStart = JdbcUrl.indexOfAny(text, "/", hostStart);
    String authority = text.substring(hostStart, pathStart);
    if (authority.indexOf('@') >= 0) {
      throw new IllegalArgumentException("a pattern cannot hold a user name or password");
    }
    if (slashes >= 0 && !scheme.equals("http") && !scheme.equals("https")) {
      throw new IllegalArgumentException("a pattern's scheme is http, https or jdbc:<driver>");
    }
    return new MatchPattern(
        text,
        false,
        Address.ofAuthority(scheme, authority, Address.NO_PORT, text.substring(pathStart)));
  }

  private void check() {
    if (port != Address.NO_PORT && (port < 1 || port > 65_535)) {
      throw new IllegalArgumentException("a port is a number from 1 to 65535, not " + port);
    }
    if (host.equals(ANY_HOST)) {
      return;
    }
    String name = host.startsWith("*.") ? host.substring(2) : host;
    boolean ipv6 = name.startsWith("[") && name.endsWith("]");
    // SQL Server writes an instance after its host and a backslash.
    String punctuation = ipv6 ? "[]:.%" : jdbc ? ".-_\\" : ".-_";
    boolean valid = !name.isEmpty() && !name.startsWith(".");
    for (int i = 0; valid && i < name.length(); i++) {
      char c = name.charAt(i);
      valid = Character.isLetterOrDigit(c) || punctuation.indexOf(c) >= 0;
    }
    if (!valid) {
      // With an @ further on, what was taken for the host may be a password.
      String got = text.indexOf('@') >= 0 ? "" : ", got \"" + host + "\"";
      throw new IllegalArgumentException(
          "expected a host such as pay.example.com, *.example.com or db:5432" + got);
    }
  }

  public boolean isJdbc() {
    return jdbc;
  }

  /** The host as written: a name, {@code *.suffix} or {@code *}. */
  String host() {
    return host;
  }

  int port() {
    return port;
  }

  public List<String> segments() {
    return path.segments;
  }

  public boolean matches(Address address) {
    boolean ofHost =
        host.startsWith(ANY_HOST)
            ? address.host.endsWith(host.substring(1))
            : host.equals(address.host);
    return ofHost
        && matchesScheme(address.scheme)
        && (port == Address.NO_PORT || port == address.port)
        && path.matches(address.path);
  }

  /** A driver's name also matches its sub-protocols, as jdbc:mysql does jdbc:mysql:replication. */
  boolean matchesScheme(String ofCall) {
    if (scheme.isEmpty()) {
      return !JdbcUrl.isOne(ofCall);
    }
    boolean pathHoldsSubProtocol = host.equals(ANY_HOST) && path.length() > 0; // as in jdbc:h2:mem
    return scheme.equals(ofCall)
        || (jdbc && !pathHoldsSubProtocol && ofCall.startsWith(scheme + ":"));
  }

  /** Negative if this pattern is the more specific by host, path length, port and scheme. */
  int compareRank(MatchPattern other) {
    int order = Boolean.compare(host.startsWith(ANY_HOST), other.host.startsWith(ANY_HOST));
    if (order == 0) {
      order = Integer.compare(other.path.length(), path.length());
    }
    if (order == 0) {
      order = Boolean.compare(port == Address.NO_PORT, other.port == Address.NO_PORT);
    }
    return order != 0 ? order : Boolean.compare(scheme.isEmpty(), other.scheme.isEmpty());
  }

  /** Between patterns of one rank: negative if this one's wildcards leave less open. */
  int compareWildcards(MatchPattern other) {
    int order = Integer.compare(other.host.length(), host.length());
    if (order == 0 && jdbc) {
      order = Integer.compare(other.scheme.length(), scheme.length());
    }
    return order != 0 ? order : path.compareTo(other.path);
  }

  /** Equal for two patterns that match the same calls. */
  public String identity() {
    return scheme + "://" + host + ":" + port + "/" + path;
  }

  @Override
  public String toString() {
    return text;
  }
}
