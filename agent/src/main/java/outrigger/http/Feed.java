package outrigger.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import outrigger.engine.fault.Pace;
import outrigger.engine.fault.Stall;

/**
 * Gives an asynchronous consumer a body from the agent's own hands: one that it has made, or a real
 * one that drips or is cut. What the client signals keeps its place among the bytes.
 */
public final class Feed {
  private static final int LARGEST_PART = 16 << 10;

  /** So that the client's own socket timeout does not see the consumer's slowness. */
  private static final int READ_AHEAD = 256 << 10;

  private final Attempt attempt;
  private final AsyncExchange exchange;
  private final PushedBody body;
  private final @Nullable Pace pace;

  /** Buffers and signals. */
  private final Deque<Object> items = new ArrayDeque<>();

  private final AtomicInteger wanted = new AtomicInteger();
  private int queuedBytes;
  private Attempt.@Nullable Signal refill;
  private volatile boolean open;
  private volatile boolean stalled;

  Feed(Attempt attempt, AsyncExchange exchange, @Nullable Pace pace) {
    this.attempt = attempt;
    this.exchange = exchange;
    this.pace = pace;
    body = attempt.body();
    body.onDemand(this::pump);
  }

  /** Takes a copy of the rest of the buffer. */
  public void add(ByteBuffer part) {
    byte[] copy = new byte[part.remaining()];
    part.get(copy);
    synchronized (this) {
      queuedBytes += copy.length;
      items.add(ByteBuffer.wrap(copy));
    }
    pump();
  }

  public synchronized boolean isFull() {
    return queuedBytes >= READ_AHEAD;
  }

  /** Asks the client for more, once, as soon as there is room. */
  public void whenHungry(Attempt.Signal ask) {
    synchronized (this) {
      refill = ask;
    }
    pump();
  }

  /** Passes it on after the bytes so far. */
  public void add(Attempt.Signal signal) {
    synchronized (this) {
      items.add(signal);
    }
    pump();
  }

  /** The application has the response. */
  void open() {
    open = true;
    pump();
  }

  synchronized boolean hasMore() {
    return open && !attempt.isDropped() && !items.isEmpty();
  }

  /** One thread at a time does the work, and others only ask it to look again. */
  private void pump() {
    for (int asks = wanted.getAndIncrement() == 0 ? 1 : 0;
        asks > 0;
        asks = wanted.addAndGet(-asks)) {
      attempt.passOn(this::drain);
    }
  }

  private void drain() throws Exception {
    boolean moved = true;
    while (moved && open && !attempt.isDropped()) {
      Attempt.Signal ask = takeRefill();
      if (ask != null) {
        ask.pass();
      }
      Object next = first();
      if (next instanceof Attempt.Signal) {
        removeFirst();
        ((Attempt.Signal) next).pass();
      } else {
        moved = next != null && pass((ByteBuffer) next);
      }
    }
  }

  /** False if it has to wait. */
  private boolean pass(ByteBuffer part) throws Exception {
    if (!part.hasRemaining() || body.isReleased()) {
      removeFirst();
      return true;
    }
    if (stalled || !body.hasDemand()) {
      return false;
    }
    int size = allowance(Math.min(part.remaining(), LARGEST_PART));
    if (size == 0 || !body.beginPart()) {
      return false;
    }
    try {
      ByteBuffer slice = part.slice();
      ((Buffer) slice).limit(size);
      int taken = attempt.push(slice);
      ((Buffer) part).position(part.position() + taken);
      if (pace != null) {
        pace.passed(taken);
      }
      return taken > 0 || lookAgainSoon();
    } finally {
      body.endPart();
    }
  }

  private int allowance(int size) {
    if (pace == null) {
      return size;
    }
    Stall stall = pace.stall(attempt.ownTimeoutInBody());
    if (stall != null) {
      stalled = true;
      stall.then(
          exchange.services().workers(),
          this::hasMore,
          () -> exchange.execute(() -> goOnAfter(stall)));
      return 0;
    }
    int allowed = pace.allow(size);
    if (allowed == 0) {
      attempt.breakByFault(attempt.cutShort());
    }
    return allowed;
  }

  private void goOnAfter(Stall stall) {
    if (stall.hasTimedOut()) {
      attempt.breakByFault(attempt.ownTimeoutError());
    }
    stalled = false;
    pump();
  }

  /** For a consumer that took nothing, and may not have asked to be left alone. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private boolean lookAgainSoon() {
    exchange
        .services()
        .workers()
        .schedule(() -> exchange.execute(this::pump), MILLISECONDS.toNanos(10));
    return false;
  }

  private synchronized Attempt.@Nullable Signal takeRefill() {
    Attempt.Signal ask = isFull() ? null : refill;
    if (ask != null) {
      refill = null;
    }
    return ask;
  }

  private synchronized @Nullable Object first() {
    return items.peek();
  }

  private synchronized void removeFirst() {
    Object done = items.remove();
    queuedBytes -= done instanceof ByteBuffer ? ((ByteBuffer) done).capacity() : 0;
  }
}
