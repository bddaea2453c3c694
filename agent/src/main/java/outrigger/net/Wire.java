package outrigger.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Refusal;

/**
 * What one attempt is blocked on: a name lookup, a socket, or a wait inside the client. Cutting the
 * wire ends all of them, and refuses new ones. Each attempt has its own, so a cut that comes late
 * cannot reach a later attempt.
 */
public final class Wire extends Scope implements Runnable {
  /** A fault in the way of its connects. */
  public interface Obstacle {
    /** Takes the connect's own timeout, or 0. */
    void meet(int timeoutMillis) throws IOException;
  }

  private static final long LONGEST_ABORT_MILLIS = 100;

  volatile @Nullable Obstacle obstacle;

  private final ReentrantLock cutting = new ReentrantLock();
  private final @Nullable Object owner;
  private final boolean timed;
  private volatile boolean cut;
  private volatile @Nullable Wire inner;
  private @Nullable Socket connecting;
  private @Nullable Socket inUse;
  private @Nullable Runnable clientAbort;
  private @Nullable Future<?> awaited;
  private boolean usedNetwork;
  private boolean ofDriver;
  private boolean apart;
  private @Nullable Thread thread;

  /**
   * Makes the wire of an attempt.
   *
   * @param timed whether an alarm may cut it, which makes name lookups worth another thread
   */
  public Wire(@Nullable Object owner, boolean timed) {
    this.owner = owner;
    this.timed = timed;
  }

  /** Makes a wire that stops a JDBC driver's loop of reconnects by {@link Abandoned}. */
  public static Wire ofDriver(@Nullable Object owner, boolean timed) {
    Wire wire = new Wire(owner, timed);
    wire.ofDriver = true;
    return wire;
  }

  /** The wire that the current thread is working on. */
  public static @Nullable Wire ofThread() {
    Scope scope = current();
    return scope instanceof Wire ? (Wire) scope : null;
  }

  /** The owner of the wire that the current thread is working on. */
  public static @Nullable Object ownerOfThread() {
    Wire wire = ofThread();
    return wire == null ? null : wire.owner;
  }

  /** Has the wire that the current thread is working on, if any, run that too when it is cut. */
  public static void onCutAround(Runnable abort) {
    Wire around = ofThread();
    if (around != null) {
      Wire link = new Wire(null, false);
      link.onCut(abort);
      around.inner = link;
      if (around.cut) {
        link.expire().run();
      }
    }
  }

  /** Sleeps for so many nanoseconds, or until it is cut. */
  public void sleep(long nanos) throws InterruptedException {
    Future<?> never = new CompletableFuture<>();
    awaiting(never);
    try {
      never.get(nanos, NANOSECONDS);
    } catch (CancellationException | ExecutionException | TimeoutException ignored) {
      // Either way the sleep is over.
    }
  }

  public void obstruct(Obstacle fault) {
    obstacle = fault;
  }

  public @Nullable Object owner() {
    return owner;
  }

  /** A call made inside another, say for a token, is cut when the outer one is. */
  @Override
  public void open() {
    super.open();
    thread = Thread.currentThread();
    Wire around = around();
    if (around != null) {
      around.inner = this;
      if (around.cut) {
        cut = true;
      }
    }
  }

  /** Opens it on a thread that may happen to be in the middle of an unrelated call. */
  public void openApart() {
    apart = true;
    open();
  }

  @Override
  public void leave() {
    Wire around = around();
    if (around != null) {
      around.inner = null;
    }
    super.leave();
  }

  /** Flags the wire, without blocking. What it gives does the cutting, and may block. */
  public Runnable expire() {
    cut = true;
    Wire nested = inner;
    if (nested != null) {
      nested.expire();
    }
    return this;
  }

  /** The one that opened it last. Other threads may see that late. */
  public @Nullable Thread thread() {
    return thread;
  }

  public boolean isCut() {
    return cut;
  }

  public synchronized boolean usedNetwork() {
    return usedNetwork;
  }

  /** The socket that was last connected on it. */
  public synchronized @Nullable Socket socket() {
    return connecting;
  }

  /**
   * Sets the client's own way to abort, which frees its pool. It runs after the socket is closed.
   */
  public void onCut(Runnable abort) {
    synchronized (this) {
      clientAbort = abort;
    }
    if (cut) {
      abort.run();
    }
  }

  /**
   * A request is about to be written to this socket.
   *
   * @return whether the attempt opened a connection for it, as opposed to taking a pooled one
   */
  public synchronized boolean use(@Nullable Socket socket) throws SocketException {
    refuseIfCut();
    boolean fresh = connecting != null;
    connecting = null;
    inUse = socket;
    return fresh;
  }

  /** Any socket opened since the request was written is not the attempt's, and must be spared. */
  public synchronized void keepOnlyTheSocketInUse() {
    connecting = null;
  }

  /** The connection is about to go back to its pool, where no cut may follow it. */
  public void release() {
    synchronized (this) {
      if (!cut) {
        connecting = null;
        inUse = null;
        clientAbort = null;
        return;
      }
    }
    run(); // now, so that the pool sees a closed connection
  }

  /** Does the cutting. Whoever repeats it returns only when the client has its connection back. */
  @Override
  public void run() {
    boolean locked = false;
    try {
      locked = cutting.tryLock() || cutting.tryLock(LONGEST_ABORT_MILLIS, MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    try {
      closeAll();
    } finally {
      if (locked) {
        cutting.unlock();
      }
    }
  }

  private void closeAll() {
    Wire nested = inner;
    if (nested != null && nested.cut) {
      nested.run();
    }
    Socket opening;
    Socket open;
    Runnable abort;
    synchronized (this) {
      opening = connecting;
      open = inUse;
      abort = clientAbort;
      if (awaited != null) {
        awaited.cancel(false);
      }
    }
    RawSockets.close(opening);
    RawSockets.close(open);
    if (abort != null) {
      abort.run();
    }
  }

  @Override
  protected Wire wire() {
    return this;
  }

  /**
   * The thread that it belongs to is about to use the network, so no other is doing that for it.
   */
  void usedByOwner() throws Refusal {
    endLoan();
    if (ofDriver && cut && !Abandoned.wouldSpoilClass()) {
      synchronized (this) {
        usedNetwork = true;
      }
      throw new Refusal(new Abandoned());
    }
  }

  boolean isTimed() {
    Wire around = around();
    return timed || (around != null && around.isTimed());
  }

  synchronized void connecting(Socket socket) throws SocketException {
    usedNetwork = true;
    refuseIfCut();
    connecting = socket;
  }

  synchronized void lookingUp(Future<?> answer) {
    usedNetwork = true;
    awaiting(answer);
  }

  private synchronized void awaiting(Future<?> answer) {
    awaited = answer;
    if (cut) {
      answer.cancel(false);
    }
  }

  private @Nullable Wire around() {
    Scope scope = outer();
    return scope instanceof Wire && !apart ? (Wire) scope : null;
  }

  private void refuseIfCut() throws SocketException {
    if (cut) {
      throw new SocketException("outrigger: the attempt has been aborted");
    }
  }
}
