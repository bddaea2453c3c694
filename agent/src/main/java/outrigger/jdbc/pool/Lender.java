package outrigger.jdbc.pool;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.jdbc.DataSourceUrls;
import outrigger.jdbc.Probe;
import outrigger.jdbc.Routing;
import outrigger.jdbc.Session;

/**
 * The database behind one pool. Its settings tell at first, and then its first connection does,
 * since the URL in the settings may be that of a wrapping driver.
 */
final class Lender {
  private static final long ASK_AGAIN_AFTER = SECONDS.toNanos(1);

  private final Destinations destinations;
  private volatile @Nullable Routing routing;
  private volatile @Nullable String stated;
  private volatile boolean hasLent;
  private volatile long askedAt = System.nanoTime() - ASK_AGAIN_AFTER;

  Lender(Destinations destinations) {
    this.destinations = destinations;
  }

  /**
   * A pool can be pointed elsewhere, and must then not be refused for the database that it left.
   */
  @Nullable Destination destination(Object dataSource) {
    Destination known = known();
    boolean settled = known != null ? known.admitsAll() : hasLent;
    if (settled || (stated != null && System.nanoTime() - askedAt < ASK_AGAIN_AFTER)) {
      return known;
    }
    askedAt = System.nanoTime();
    String url = DataSourceUrls.ofPool(dataSource);
    if (url != null && !url.equals(stated)) {
      routing = new Routing(destinations, new JdbcUrl(url));
      stated = url;
      hasLent = false;
    }
    return known();
  }

  boolean hasLent() {
    return hasLent;
  }

  void lent(Object connection) {
    if (!hasLent) {
      Session session = Probe.sessionBeneath((Connection) connection);
      if (session != null) {
        routing = session.routing();
      }
      hasLent = true;
    }
  }

  private @Nullable Destination known() {
    Routing current = routing;
    return current == null ? null : current.usual();
  }
}
