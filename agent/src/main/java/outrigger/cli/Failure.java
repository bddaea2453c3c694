package outrigger.cli;

/** A command that could not do its job. The message is a sentence for the user. */
final class Failure extends RuntimeException {
  Failure(String message) {
    super(message);
  }

  Failure(String message, Throwable cause) {
    super(message, cause);
  }
}
