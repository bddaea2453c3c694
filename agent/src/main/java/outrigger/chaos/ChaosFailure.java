package outrigger.chaos;

/** A chaos command cannot go on. The message is a sentence for the user. */
final class ChaosFailure extends IllegalArgumentException {
  ChaosFailure(String message) {
    super(message);
  }
}
