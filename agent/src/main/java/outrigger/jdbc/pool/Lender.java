package outrigger.jdbc.pool;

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
 * The database behind one pool. Its settings tell at first, and its first connection tells for
 * good, since the URL in the settings may be that of a wrapping driver.
 */
final class Lender {
  private final Destinations destinations;
  private volatile @Nullable Routing routing;
  private volatile boolean hasLent;

  Lender(Destinations destinations) {
    this.destinations = destinations;
  }

  @Nullable Destination destination() {
    Routing known = routing;
    return known == null ? null : known.usual();
  }

  void askUnlessKnown(Object dataSource) {
    String url = routing == null && !hasLent ? DataSourceUrls.ofPool(dataSource) : null;
    if (url != null) {
      routing = new Routing(destinations, new JdbcUrl(url));
    }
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
}
