package outrigger.net;

/**
 * Refuses a driver a new socket once its wire is cut. It is an error because drivers answer any
 * exception by sleeping and connecting again. It never reaches the application.
 */
public final class Abandoned extends Error {
  Abandoned() {
    super("outrigger: the attempt has been aborted", null, false, false);
  }
}
