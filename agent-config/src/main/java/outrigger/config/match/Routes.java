package outrigger.config.match;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the named destination of a call. Routes are indexed, so their number is free. */
public final class Routes {
  private final Map<String, RouteTree> byHost = new HashMap<>();
  private final Map<String, List<Route>> byIdentity = new HashMap<>();
  private final List<Route> bySql = new ArrayList<>();
  private boolean hasWildcards;

  /**
   * Adds a route while the settings are being built.
   *
   * @return a route of another destination that matches the same calls equally well, if any
   */
  public @Nullable Route add(Route route) {
    String identity = route.pattern.identity();
    byIdentity.putIfAbsent(identity, new ArrayList<>(1));
    List<Route> alike = requireNonNull(byIdentity.get(identity));
    for (Route other : alike) {
      if (route.tiesWith(other)) {
        return other;
      }
    }
    alike.add(route);
    if (route.isBySql()) {
      bySql.add(route);
      return null;
    }
    RouteTree.in(byHost, route.pattern.host()).add(route);
    hasWildcards |= route.pattern.host().startsWith("*");
    return null;
  }

  /** The name of the destination with the most specific match for an HTTP call. */
  public @Nullable String find(Address address, String method) {
    Route best = best(address, method);
    return best == null ? null : best.destination;
  }

  /** The name of the destination with the most specific match for any host of a JDBC URL. */
  public @Nullable String find(JdbcUrl url) {
    Route best = best(url);
    return best == null ? null : best.destination;
  }

  /**
   * The routes that take a statement from that destination if their SQL matches, the most specific
   * first. Whether two expressions overlap cannot be told beforehand, so equals go by name.
   */
  public List<Route> bySql(JdbcUrl url) {
    List<Route> routes = new ArrayList<>();
    if (bySql.isEmpty()) {
      return routes;
    }
    Route plain = best(url);
    List<Address> addresses = url.addresses();
    for (Route route : bySql) {
      if (Route.better(plain, route) == route
          && addresses.stream().anyMatch(route.pattern::matches)) {
        routes.add(route);
      }
    }
    routes.sort(Comparator.<Route>naturalOrder().thenComparing(Route::destination));
    return routes;
  }

  private @Nullable Route best(JdbcUrl url) {
    Route best = null;
    for (Address address : url.addresses()) {
      best = Route.better(best, best(address, ""));
    }
    return best;
  }

  private @Nullable Route best(Address address, String method) {
    String host = address.host;
    Route best = first(host, address, method);
    if (best != null || !hasWildcards) {
      return best;
    }
    for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
      best = Route.better(best, first("*" + host.substring(dot), address, method));
    }
    return Route.better(best, first("*", address, method));
  }

  private @Nullable Route first(String hostPattern, Address address, String method) {
    RouteTree routes = byHost.get(hostPattern);
    return routes == null ? null : routes.best(address, method);
  }
}
