package outrigger.http.apache;

import java.io.IOException;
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
  private volatile boolean halfWritten;

  /** Apache's own producers keep a buffer when they are rewound, so such a body is not repeated. */
  public boolean isHalfWritten() {
    return halfWritten;
  }

  /** Tells whether an earlier attempt has written the body, so that it must be rewound. */
  public synchronized boolean beginFor(Object attempt) throws IOException {
    if (halfWritten) {
      throw new IOException("outrigger: the request's body cannot be written again");
    }
    boolean rewinds = begun;
    user = attempt;
    begun = false;
    return rewinds;
  }

  public synchronized <E extends Exception> void produce(Object attempt, Use<E> use) throws E {
    if (user == attempt) {
      halfWritten |= !begun;
      begun = true;
      use.run();
    }
  }

  /** The producer has given that attempt its last byte. */
  public synchronized void written(Object attempt) {
    halfWritten &= user != attempt;
  }

  /** The client rewinds the body for a redirect or a challenge, or is done with it. */
  public synchronized <E extends Exception> void rewind(Object attempt, Use<E> use) throws E {
    if (user == attempt && begun) {
      begun = false;
      use.run();
    }
  }

  public synchronized void end() {
    user = null;
  }
}
