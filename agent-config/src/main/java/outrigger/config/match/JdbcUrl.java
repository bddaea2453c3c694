package outrigger.config.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A JDBC URL without its credentials and parameters. */
public final class JdbcUrl {
  private static final String PREFIX = "jdbc:";
  private static final String POSTGRESQL = "jdbc:postgresql";

  private final String name;

  public JdbcUrl(String url) {
    String bare = url.substring(0, indexOfAny(url, "?;", 0));
    int slashes = bare.indexOf("://");
    int start =
        slashes >= 0 ? slashes + "://".length() : indexOfAny(bare, ":", PREFIX.length()) + 1;
    // The last @ of all: a password may hold a slash or a colon, and a database's name rarely an @.
    int credentialsEnd = bare.lastIndexOf('@');
    name =
        credentialsEnd >= start
            ? bare.substring(0, start) + bare.substring(credentialsEnd + 1)
            : bare;
  }

  public static boolean isOne(String text) {
    return text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** The name of a discovered JDBC destination. */
  public String name() {
    return name;
  }

  /** One address for each host in the URL, with what the driver assumes where a part is missing. */
  public List<Address> addresses() {
    List<Address> addresses = new ArrayList<>();
    for (Address written : addressesAsWritten()) {
      boolean postgresql = written.scheme.equals(POSTGRESQL);
      String host = postgresql && written.host.isEmpty() ? "localhost" : written.host;
      int port = written.port == Address.NO_PORT ? usualPort(written.scheme) : written.port;
      addresses.add(new Address(written.scheme, host, port, written.path));
    }
    return addresses;
  }

  /** In a URL with no host, such as {@code jdbc:h2:mem:shop}, colons divide the path too. */
  List<Address> addressesAsWritten() {
    int slashes = name.indexOf("://");
    int schemeEnd = slashes >= 0 ? slashes : indexOfAny(name, ":", PREFIX.length());
    String scheme = name.substring(0, schemeEnd).toLowerCase(Locale.ROOT);
    if (slashes < 0) {
      String path = name.substring(schemeEnd).replace(':', '/');
      return Collections.singletonList(new Address(scheme, "", Address.NO_PORT, path));
    }
    int hostsStart = slashes + "://".length();
    int pathStart = indexOfAny(name, "/", hostsStart);
    List<Address> addresses = new ArrayList<>();
    for (String authority : name.substring(hostsStart, pathStart).split(",", -1)) {
      addresses.add(
          Address.ofAuthority(scheme, authority, Address.NO_PORT, name.substring(pathStart)));
    }
    return Collections.unmodifiableList(addresses);
  }

  private static int usualPort(String scheme) {
    switch (scheme) {
      case POSTGRESQL:
        return 5432;
      case "jdbc:h2:tcp":
      case "jdbc:h2:ssl":
        return 9092;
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
