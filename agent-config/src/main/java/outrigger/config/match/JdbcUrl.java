package outrigger.config.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A JDBC URL without its credentials and parameters. */
public final class JdbcUrl {
  static final String PREFIX = "jdbc:";

  private final String name;

  public JdbcUrl(String url) {
    name = JdbcNames.of(url).trim();
  }

  public static boolean isOne(String text) {
    return text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** The name of a discovered JDBC destination. */
  public String name() {
    return name;
  }

  /** Whether the database is on a server, as opposed to inside this process. */
  public boolean namesHost() {
    return !addressesAsWritten().get(0).host.isEmpty();
  }

  /** One address for each host in the URL, with what the driver assumes where a part is missing. */
  public List<Address> addresses() {
    List<Address> addresses = new ArrayList<>();
    for (Address written : addressesAsWritten()) {
      int usualPort = usualPort(written.scheme);
      String host =
          usualPort != Address.NO_PORT && written.host.isEmpty() ? "localhost" : written.host;
      int port = written.port == Address.NO_PORT ? usualPort : written.port;
      addresses.add(new Address(written.scheme, host, port, written.path));
    }
    return addresses;
  }

  /** In a URL with no host, such as {@code jdbc:h2:mem:shop}, colons divide the path too. */
  List<Address> addressesAsWritten() {
    String url = JdbcNames.inCommonForm(name);
    int slashes = url.indexOf("://");
    int schemeEnd = slashes >= 0 ? slashes : indexOfAny(url, ":", PREFIX.length());
    String scheme = url.substring(0, schemeEnd).toLowerCase(Locale.ROOT);
    if (slashes < 0) {
      String path = url.substring(schemeEnd).replace(':', '/');
      return Collections.singletonList(new Address(scheme, "", Address.NO_PORT, path));
    }
    int hostsStart = slashes + "://".length();
    int pathStart = indexOfAny(url, "/", hostsStart);
    List<Address> addresses = new ArrayList<>();
    for (String authority : url.substring(hostsStart, pathStart).split(",", -1)) {
      addresses.add(
          Address.ofAuthority(scheme, authority, Address.NO_PORT, url.substring(pathStart)));
    }
    return Collections.unmodifiableList(addresses);
  }

  private static int usualPort(String scheme) {
    if (scheme.startsWith("jdbc:mysql") || scheme.startsWith("jdbc:mariadb")) {
      return 3306; // with any of their sub-protocols for several hosts
    }
    switch (scheme) {
      case "jdbc:postgresql":
        return 5432;
      case "jdbc:h2:tcp":
      case "jdbc:h2:ssl":
        return 9092;
      case "jdbc:oracle":
        return 1521;
      case "jdbc:sqlserver":
      case "jdbc:jtds:sqlserver":
        return 1433;
      default:
        return Address.NO_PORT;
    }
  }

  static int indexOfAny(String text, String characters, int from) {
    int index = Math.min(from, text.length());
    while (index < text.length() && characters.indexOf(text.charAt(index)) < 0) {
      index++;
    }
    return index;
  }
}
