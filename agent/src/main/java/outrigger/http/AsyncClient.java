package outrigger.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What an asynchronous client supplies for one {@link Attempt}. */
abstract class AsyncClient {
  /** Makes the client's call. */
  protected abstract void launch() throws Exception;

  /**
   * Stops the client's call at whatever stage it is, and spares other calls on its connection. It
   * may be repeated, and may come after the call has ended.
   */
  protected abstract void abort();

  /** The attempt timed out on a connection that may be dead. This comes before the abort. */
  protected void distrustConnection() {}

  /** A header of the response. */
  protected abstract @Nullable String header(String name);

  /** Gives the application the response's head. */
  protected abstract void deliver() throws Exception;

  /** Makes the callbacks that the client would for that response, with its body to the feed. */
  protected abstract void play(MadeResponse response, Feed to) throws Exception;

  /** Gives the application a part from the {@link Feed}, and tells how many bytes it took. */
  protected abstract int push(ByteBuffer part) throws Exception;

  /** The nanoseconds for which the client would wait for the response, or 0. */
  protected abstract long ownTimeout();

  /** The same, within the body. */
  protected long ownTimeoutInBody() {
    return ownTimeout();
  }

  protected Throwable ownTimeoutError() {
    return new SocketTimeoutException(NANOSECONDS.toMillis(ownTimeout()) + " MILLISECONDS");
  }

  /** The client's error for a body that ends too soon. */
  protected abstract Throwable cutShort();

  /** Tells the body's consumer, if the failure of the whole call would not reach it. */
  protected void breakBody(Throwable cause) {}

  /** Whether it has yet to be given a connection, or leave to make one, by the client's pool. */
  protected boolean waitsForPool() {
    return false;
  }
}
