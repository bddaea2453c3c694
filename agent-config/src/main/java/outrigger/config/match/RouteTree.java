package outrigger.config.match;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes of one host, by the segments of their paths and then by their ports. */
final class RouteTree {
  private static final Route[] NONE = {};

  // Most nodes need neither map, and among many routes each one that is read is a cache miss.
  private @Nullable Map<String, RouteTree> bySegment;
  private @Nullable RouteTree ofAnySegment;

  /** Those whose paths end here, the most specific first. */
  private Route[] ofAnyPort = NONE;

  private @Nullable Map<Integer, Route[]> byPort;

  void add(Route route) {
    RouteTree node = this;
    for (String segment : route.pattern.segments()) {
      node = node.childFor(segment);
    }
    node.addHere(route);
  }

  @Nullable Route best(Address address, String method) {
    return best(address, method, 0);
  }

  /** A longer path wins, so the routes here count only if none beneath them matches. */
  private @Nullable Route best(Address address, String method, int from) {
    Route best = bySegment == null && ofAnySegment == null ? null : below(address, method, from);
    if (best == null && byPort != null) {
      best = first(byPort.getOrDefault(address.port, NONE), address, method);
    }
    return best != null ? best : first(ofAnyPort, address, method);
  }

  private @Nullable Route below(Address address, String method, int from) {
    int start = PathPattern.startOfSegment(address.path, from);
    int end = PathPattern.endOfSegment(address.path, start);
    if (end == start) {
      return null;
    }
    RouteTree named =
        bySegment == null
            ? null
            : bySegment.get(PathPattern.decoded(address.path.substring(start, end)));
    return Route.better(
        named == null ? null : named.best(address, method, end),
        ofAnySegment == null ? null : ofAnySegment.best(address, method, end));
  }

  private static @Nullable Route first(Route[] routes, Address address, String method) {
    for (Route route : routes) {
      if (route.matchesSchemeAndMethod(address, method)) {
        return route;
      }
    }
    return null;
  }

  private void addHere(Route route) {
    int port = route.pattern.port();
    if (port == Address.NO_PORT) {
      ofAnyPort = with(ofAnyPort, route);
    } else {
      byPort = byPort != null ? byPort : new HashMap<>();
      byPort.put(port, with(byPort.getOrDefault(port, NONE), route));
    }
  }

  private static Route[] with(Route[] routes, Route route) {
    Route[] more = Arrays.copyOf(routes, routes.length + 1);
    more[routes.length] = route;
    Arrays.sort(more);
    return more;
  }

  private RouteTree childFor(String segment) {
    if (!segment.equals(PathPattern.ANY)) {
      bySegment = bySegment != null ? bySegment : new HashMap<>();
      return in(bySegment, segment);
    }
    if (ofAnySegment == null) {
      ofAnySegment = new RouteTree();
    }
    return ofAnySegment;
  }

  /** The tree under that key, made if need be. A lambda would cost start-up its first link. */
  static RouteTree in(Map<String, RouteTree> trees, String key) {
    trees.putIfAbsent(key, new RouteTree());
    return requireNonNull(trees.get(key));
  }
}
