package outrigger.config.match;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes of one host, by the segments of their paths and then by their ports. */
final class RouteTree {
  private final Map<String, RouteTree> bySegment = new HashMap<>();

  /** Those whose paths end here, the most specific first. */
  private final Map<Integer, List<Route>> byPort = new HashMap<>();

  private @Nullable RouteTree ofAnySegment;

  void add(Route route) {
    RouteTree node = this;
    for (String segment : route.pattern.segments()) {
      node = node.childFor(segment);
    }
    node.byPort.putIfAbsent(route.pattern.port(), new ArrayList<>(1));
    List<Route> routes = requireNonNull(node.byPort.get(route.pattern.port()));
    int found = Collections.binarySearch(routes, route);
    routes.add(found < 0 ? -found - 1 : found, route);
  }

  @Nullable Route best(Address address, String method) {
    return best(address, method, 0);
  }

  /** A longer path wins, so the routes here count only if none beneath them matches. */
  private @Nullable Route best(Address address, String method, int from) {
    Route best = bySegment.isEmpty() && ofAnySegment == null ? null : below(address, method, from);
    if (best != null || byPort.isEmpty()) {
      return best;
    }
    best = first(byPort.get(address.port), address, method);
    return best != null ? best : first(byPort.get(Address.NO_PORT), address, method);
  }

  private @Nullable Route below(Address address, String method, int from) {
    int start = PathPattern.startOfSegment(address.path, from);
    int end = PathPattern.endOfSegment(address.path, start);
    if (end == start) {
      return null;
    }
    RouteTree named = bySegment.get(PathPattern.decoded(address.path.substring(start, end)));
    return Route.better(
        named == null ? null : named.best(address, method, end),
        ofAnySegment == null ? null : ofAnySegment.best(address, method, end));
  }

  private static @Nullable Route first(
      @Nullable List<Route> routes, Address address, String method) {
    for (int i = 0; routes != null && i < routes.size(); i++) {
      if (routes.get(i).matchesSchemeAndMethod(address, method)) {
        return routes.get(i);
      }
    }
    return null;
  }

  private RouteTree childFor(String segment) {
    if (!segment.equals(PathPattern.ANY)) {
      bySegment.putIfAbsent(segment, new RouteTree());
      return requireNonNull(bySegment.get(segment));
    }
    if (ofAnySegment == null) {
      ofAnySegment = new RouteTree();
    }
    return ofAnySegment;
  }
}
