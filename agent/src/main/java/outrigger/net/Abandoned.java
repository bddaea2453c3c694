package outrigger.net;

import java.util.stream.Stream;

/**
 * Refuses a driver a new socket once its wire is cut. It is an error because drivers answer any
 * exception by sleeping and connecting again. It never reaches the application.
 */
public final class Abandoned extends Error {
  Abandoned() {
    super("outrigger: the attempt has been aborted", null, false, false);
  }

  /** An error that leaves a static initializer makes its class useless for good. */
  static boolean wouldSpoilClass() {
    return Stream.of(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("<clinit>"));
  }
}
