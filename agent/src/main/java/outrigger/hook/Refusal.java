package outrigger.hook;

/** Carries an exception that is meant for the application, as opposed to a bug in the agent. */
public final class Refusal extends Exception {
  private final Throwable forApplication;

  public Refusal(Throwable forApplication) {
    super(null, null, false, false);
    this.forApplication = forApplication;
  }

  public Throwable forApplication() {
    return forApplication;
  }
}
