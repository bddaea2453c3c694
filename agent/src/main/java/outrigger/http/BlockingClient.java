package outrigger.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.SocketException;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;

/** What a blocking client supplies, for a {@link BlockingExchange} to drive. */
abstract class BlockingClient extends Exchange {
  BlockingClient(Target target) {
    super(target);
  }

  /** The guard on the response's body, or null if nothing of the body is still to come. */
  protected abstract @Nullable BodyGuard pendingBody() throws Exception;

  /** Frees what the last attempt holds, without blocking. The application will not see it. */
  protected abstract void discard() throws Exception;

  /** Gives what the woven method returns for that response. */
  protected abstract @Nullable Object present(MadeResponse response) throws Exception;

  /** Ends the attempt that the woven method's body has made, as {@link Interception#exit} does. */
  protected abstract @Nullable Object exitAttempt(
      @Nullable Object returned, @Nullable Throwable thrown) throws Exception;

  /** False where the application is in no position to be given a response. */
  protected boolean takesFallback() throws IllegalAccessException {
    return !isHandleCancelled();
  }

  /** The application's own timeout for a read, or 0. */
  protected int readTimeoutMillis(@Nullable Socket socket) throws IllegalAccessException {
    try {
      return socket == null ? 0 : socket.getSoTimeout();
    } catch (SocketException closed) {
      return 1; // a read would fail at once
    }
  }

  /** Throws what the client throws when that body ends too soon, unless it fails to notice. */
  protected void endEarly(InputStream body) throws IOException {
    Decoders.starve(body);
  }

  /** Readies the client for the next attempt. */
  protected void rewind() throws Exception {}

  /** An error that the client knows nothing of is about to be thrown. */
  protected void failing(IOException refusal) throws Exception {}

  /** The object whose cancel is hooked to tell {@link Waiters}, if there is one. */
  protected @Nullable Object cancelHandle() {
    return null;
  }

  /** Whether the application has cancelled through that object. */
  protected boolean isHandleCancelled() throws IllegalAccessException {
    return false;
  }

  @Override
  protected boolean hasGivenUp() throws Exception {
    return isHandleCancelled();
  }

  /** What a cancel during a backoff throws, or null if the response that was kept is still good. */
  protected @Nullable IOException cancelledInBackoff() {
    return new InterruptedIOException("outrigger: cancelled while waiting to retry");
  }

  /** The call is about to wait. To free the thread, throw, and take the call up when it is due. */
  protected void beforeWait() throws Exception {}
}
