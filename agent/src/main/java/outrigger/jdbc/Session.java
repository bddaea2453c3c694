package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import outrigger.config.Settings;
import outrigger.config.match.JdbcUrl;
import outrigger.config.schema.Mode;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.hook.Interception;
import outrigger.net.Wire;

/** The agent's state for one connection. Between operations it refers to nothing of the driver. */
final class Session {
  final Transaction transaction = new Transaction();

  /**
   * Held during an operation. A cancel stops whatever the connection is running, so threads that
   * share one must take turns here, where their deadlines can tell waiting from running.
   */
  private final Semaphore turn = new Semaphore(1);

  private final JdbcAdapter adapter;
  private final JdbcUrl url;
  private final Operation reusable;
  private volatile @Nullable Lookup lookup;
  private volatile @Nullable Wire driversCancel;

  Session(JdbcAdapter adapter, JdbcUrl url) {
    this.adapter = adapter;
    this.url = url;
    reusable = new Operation(adapter, this);
  }

  Operation nextOperation() {
    return turn.tryAcquire() ? reusable.withTurn() : new Operation(adapter, this);
  }

  /** Waits for as long as the attempt has. Like the driver's own lock, it ignores interrupts. */
  boolean awaitTurn(Call call) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return turn.tryAcquire(call.timeLeft(), NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  void endTurn() {
    turn.release();
  }

  /**
   * Follows a cancel that the driver sends for the application's own query timeout. The statement's
   * caller waits for it, so on a frozen network it must be cut along with the connection.
   */
  Interception followDriversCancel() {
    Wire wire = new Wire(null, false);
    driversCancel = wire;
    wire.open();
    return (returned, thrown) -> {
      wire.leave();
      driversCancel = null;
      return Interception.Then.PROCEED;
    };
  }

  void cutDriversCancel() {
    Wire wire = driversCancel;
    if (wire != null) {
      wire.expire().run();
    }
  }

  /** Null while the whole agent is off. */
  @Nullable Destination destination() {
    Destinations destinations = adapter.services.destinations;
    Settings settings = destinations.settings();
    if (settings.mode() == Mode.OFF) {
      return null;
    }
    Lookup last = lookup;
    if (last == null || !destinations.isStillRight(last.destination, last.settings)) {
      last = new Lookup(settings, destinations.of(url));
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
