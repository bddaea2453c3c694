package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import org.jspecify.annotations.Nullable;
import outrigger.config.schema.FaultKind;
import outrigger.engine.fault.Injector;
import outrigger.engine.fault.Stall;
import outrigger.net.Wire;

/**
 * The faults that one attempt to connect meets, at the socket, so that the errors are the driver's.
 */
final class ConnectFaults implements Wire.Obstacle {
  private final Injector injector;
  private final Wire wire;
  private boolean met;
  private @Nullable IOException error;

  ConnectFaults(Injector injector, Wire wire) {
    this.injector = injector;
    this.wire = wire;
  }

  /** A driver's further addresses and hosts fare as the first did. */
  @Override
  public void meet(int timeoutMillis) throws IOException {
    if (!met) {
      met = true;
      error = decide(MILLISECONDS.toNanos(timeoutMillis));
    }
    if (error != null) {
      throw error;
    }
  }

  /** An embedded database has no socket. Gives the error that replaces its connection, if any. */
  @Nullable SQLException meetIfUnmet() {
    try {
      if (!met) {
        injector.excuseHangs();
        meet((int) SECONDS.toMillis(DriverManager.getLoginTimeout()));
      }
      return null;
    } catch (IOException e) {
      return new SQLNonTransientConnectionException(
          "The connection attempt failed: " + e.getMessage(), "08001", e);
    }
  }

  private @Nullable IOException decide(long ownTimeout) {
    if (injector.fire(FaultKind.UNKNOWN_HOST) != null) {
      return new UnknownHostException("Name or service not known");
    }
    if (injector.fire(FaultKind.REFUSE) != null) {
      return new ConnectException("Connection refused");
    }
    Stall stall = injector.hang(ownTimeout);
    stall = stall != null ? stall : injector.delay(ownTimeout);
    try {
      if (stall != null && !stall.await(this::sleep)) {
        return new SocketException("Socket closed");
      }
      return stall != null && stall.hasTimedOut()
          ? new SocketTimeoutException("Connect timed out")
          : null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new InterruptedIOException("Connect interrupted");
    }
  }

  private boolean sleep(long nanos) throws InterruptedException {
    wire.sleep(nanos);
    return !wire.isCut();
  }
}
