package outrigger.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.atomic.AtomicInteger;
import outrigger.support.Attached;

/** One request on a connection, which others may have used before or be using now. */
public final class ConnectionUse {
  /** How long a connection that {@link #metSilence} has to answer a ping. */
  public static final long PING_TIMEOUT = SECONDS.toNanos(2);

  private static final Attached<AtomicInteger> ANSWERS = new Attached<>();

  /** Whether it is the connection's first request, so that the connection cannot be stale. */
  public final boolean isFirst;

  private final AtomicInteger answers;
  private volatile int answersSeen;

  /** Takes any object that the client keeps for just that connection. */
  public ConnectionUse(Object connection) {
    AtomicInteger known = ANSWERS.get(connection);
    isFirst = known == null;
    answers = known != null ? known : ANSWERS.attach(connection, new AtomicInteger());
    answersSeen = answers.get();
  }

  public void answered() {
    answersSeen = answers.incrementAndGet();
  }

  /**
   * Whether no other request has been answered while this one waited. After a timeout on HTTP/2,
   * that is all that tells a dead connection from a slow request.
   */
  public boolean metSilence() {
    return answers.get() == answersSeen;
  }
}
