package outrigger.config.match;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pattern of a named destination, with the methods or the SQL that narrow it. */
public final class Route implements Comparable<Route> {
  final String destination;
  final MatchPattern pattern;
  private final List<String> methods;
  private final SqlPattern sql;

  public Route(String destination, MatchPattern pattern, List<String> methods, SqlPattern sql) {
    this.destination = destination;
    this.pattern = pattern;
    this.methods = methods;
    this.sql = sql;
  }

  public String destination() {
    return destination;
  }

  public boolean matchesSql(String statement) {
    return sql.isFoundIn(statement);
  }

  boolean isBySql() {
    return sql != SqlPattern.ANY;
  }

  boolean matchesSchemeAndMethod(Address address, String method) {
    return (methods.isEmpty() || methods.contains(method)) && pattern.matchesScheme(address.scheme);
  }

  static @Nullable Route better(@Nullable Route one, @Nullable Route other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }

  /** Whether some call would match both routes, with nothing to choose between them. */
  boolean tiesWith(Route other) {
    boolean sameMethods =
        methods.isEmpty() ? other.methods.isEmpty() : !Collections.disjoint(methods, other.methods);
    return sameMethods
        && sql.toString().equals(other.sql.toString())
        && !destination.equals(other.destination)
        && compareTo(other) == 0
        && pattern.identity().equals(other.pattern.identity());
  }

  /** The more specific route comes first. */
  @Override
  public int compareTo(Route other) {
    int order = pattern.compareRank(other.pattern);
    if (order == 0) {
      order = Boolean.compare(other.isNarrowed(), isNarrowed());
    }
    return order != 0 ? order : pattern.compareWildcards(other.pattern);
  }

  private boolean isNarrowed() {
    return !methods.isEmpty() || isBySql();
  }
}
