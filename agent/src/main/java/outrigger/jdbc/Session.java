package outrigger.jdbc;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import outrigger.config.Settings;
import outrigger.config.match.JdbcUrl;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;

/** The agent's state for one connection. Between operations it refers to nothing of the driver. */
final class Session {
  final Transaction transaction = new Transaction();

  /**
   * Held during an operation. A cancel stops whatever the connection is running, so threads that
   * share one must take turns here, where their deadlines can tell waiting from running.
   */
  final Semaphore turn = new Semaphore(1);

  private final JdbcAdapter adapter;
  private final JdbcUrl url;
  private final Operation reusable;
  private volatile @Nullable Lookup lookup;

  Session(JdbcAdapter adapter, JdbcUrl url) {
    this.adapter = adapter;
    this.url = url;
    reusable = new Operation(adapter, this);
  }

  Operation nextOperation() {
    return turn.tryAcquire() ? reusable.withTurn() : new Operation(adapter, this);
  }

  Destination destination() {
    Destinations destinations = adapter.services.destinations;
    Lookup last = lookup;
    if (last == null || !destinations.isStillRight(last.destination, last.settings)) {
      last = new Lookup(destinations.settings(), destinations.of(url));
      lookup = last;
    }
    return last.destination;
  }

  private static final class Lookup {
    final Settings settings;
    final Destination destination;

    Lookup(Settings settings, Destination destination) {
      this.settings = settings;
      this.destination = destination;
    }
  }
}
