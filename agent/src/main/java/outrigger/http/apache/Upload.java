package outrigger.http.apache;

import org.jspecify.annotations.Nullable;

/**
 * Gives an application's producer of a body to one attempt at a time. An earlier attempt may still
 * be on another I/O thread, and would take bytes that the later one then lacks.
 */
public final class Upload {
  /** Something that the client asks of the producer. */
  public interface Use<E extends Exception> {
    void run() throws E;
  }

  private @Nullable Object user;
  private boolean begun;

  /** Tells whether an earlier attempt has begun on the body, so that it must be rewound. */
  public synchronized boolean beginFor(Object attempt) {
    boolean rewinds = begun;
    user = attempt;
    begun = false;
    return rewinds;
  }

  public synchronized <E extends Exception> void produce(Object attempt, Use<E> use) throws E {
    if (user == attempt) {
      begun = true;
      use.run();
    }
  }

  /** The client rewinds the body for a redirect or a challenge, or is done with it. */
  public synchronized <E extends Exception> void rewind(Object attempt, Use<E> use) throws E {
    if (user == attempt && begun) {
      use.run();
    }
  }

  public synchronized void end() {
    user = null;
  }
}
