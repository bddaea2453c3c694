package outrigger.http.okhttp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Services;
import outrigger.net.RawSockets;
import outrigger.net.Wire;
import outrigger.support.Reflection;

/** Ends what one attempt may be blocked on besides a socket of its own, which its wire closes. */
final class OkHttpAbort implements Runnable {
  private static final long RESET_FREES_CALLER_IN = MILLISECONDS.toNanos(250);

  private final Object handle;
  private final Services services;
  private volatile @Nullable Thread caller;
  private volatile @Nullable OkHttpStream stream;
  private boolean done;

  OkHttpAbort(Object handle, Services services) {
    this.handle = handle;
    this.services = services;
  }

  void arm(Wire wire) {
    caller = Thread.currentThread();
    wire.onCut(this);
  }

  void callerIsBack() {
    caller = null;
  }

  void sentOn(OkHttpStream opened) {
    stream = opened;
  }

  void answered() {
    OkHttpStream current = stream;
    if (current != null) {
      current.use.answered();
    }
  }

  /** Only once, since the call's connects will be those of the next attempt. */
  @Override
  public synchronized void run() {
    if (!done) {
      done = true;
      Reflection.run(() -> Calls.cancelConnects(handle));
      repeatIfDone();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // it does nothing once the caller is back
  synchronized void repeatIfDone() {
    OkHttpStream current = stream;
    if (done && current != null && current.isShared) {
      Reflection.run(current::reset);
      services.workers().schedule(() -> closeIfStuck(current), RESET_FREES_CALLER_IN);
    }
  }

  /** A reset does not free a write to the socket, but then no other stream can move either. */
  private void closeIfStuck(OkHttpStream current) {
    Thread stuck = caller;
    boolean writing =
        stuck != null
            && Stream.of(stuck.getStackTrace())
                .anyMatch(
                    frame -> frame.getClassName().matches(".*\\.internal\\.(http2|framed)\\..*"));
    if (writing && caller != null) {
      RawSockets.close(current.socket);
    }
  }
}
