package outrigger.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.Settings;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.Route;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;

/** Finds the destinations of the calls to one URL, and remembers them until the settings change. */
public final class Routing {
  private static final int REMEMBERED_STATEMENTS = 64;
  private static final int LONGEST_REMEMBERED = 4096;

  private final Destinations destinations;
  private final JdbcUrl url;
  private volatile @Nullable Found found;

  public Routing(Destinations destinations, JdbcUrl url) {
    this.destinations = destinations;
    this.url = url;
  }

  /** The policies for a call that begins now, or null where it is to pass straight through. */
  public static @Nullable Policies policiesOf(@Nullable Destination destination) {
    Policies policies = destination == null ? null : destination.policies(Protocol.JDBC);
    return policies == null || policies.mode == Mode.OFF ? null : policies;
  }

  /** That of every call that no {@code sql} claims. Null while the whole agent is off. */
  public @Nullable Destination usual() {
    Settings settings = destinations.settings();
    if (settings.mode() == Mode.OFF) {
      return null;
    }
    Found last = found;
    if (last == null || !destinations.isStillRight(last.usual, last.settings)) {
      last = new Found(settings, destinations.of(url), settings.routes().bySql(url));
      found = last;
    }
    return last.usual;
  }

  /** The destination that claims a statement or any entry of a batch. Ask {@link #usual} first. */
  @Nullable Destination bySql(Work work) {
    Found last = found;
    if (last == null || last.bySql.isEmpty() || work.action != Action.STATEMENT) {
      return null;
    }
    int best = last.bySql.size();
    for (String sql : work.texts()) {
      best = Math.min(best, last.firstMatch(sql));
    }
    return best < last.bySql.size() ? destinations.of(last.bySql.get(best)) : null;
  }

  private static final class Found {
    final Settings settings;
    final Destination usual;
    final List<Route> bySql;

    /** A search costs more than the rest of a call, and applications repeat their statements. */
    private final @Nullable Match[] matches;

    Found(Settings settings, Destination usual, List<Route> bySql) {
      this.settings = settings;
      this.usual = usual;
      this.bySql = bySql;
      matches = new Match[bySql.isEmpty() ? 0 : REMEMBERED_STATEMENTS];
    }

    /** The index of the first route that matches, or their number. */
    int firstMatch(String sql) {
      if (sql.length() > LONGEST_REMEMBERED) {
        return search(sql);
      }
      int cell = sql.hashCode() & (REMEMBERED_STATEMENTS - 1);
      Match match = matches[cell];
      if (match == null || !match.sql.equals(sql)) {
        match = new Match(sql, search(sql));
        matches[cell] = match;
      }
      return match.index;
    }

    private int search(String sql) {
      int index = 0;
      while (index < bySql.size() && !bySql.get(index).matchesSql(sql)) {
        index++;
      }
      return index;
    }
  }

  private static final class Match {
    final String sql;
    final int index;

    Match(String sql, int index) {
      this.sql = sql;
      this.index = index;
    }
  }
}
