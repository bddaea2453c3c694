package outrigger.engine.breaker;

/**
 * The breaker's leave for one attempt. It belongs to the state that gave it, so a late result
 * cannot decide a later state. This base class is the permit whose result decides nothing.
 */
public class Permit {
  public static final Permit UNJUDGED = new Permit();

  Permit() {}

  /**
   * The attempt, whose call occupies that slot, has shown the destination to be alive or failing.
   */
  public void settle(boolean failed, long duration, int slot, long now) {}

  /** The attempt has shown nothing about the destination. */
  public void giveBack() {}

  /** The attempt failed and was the last of its call. */
  public void callFailed(long now) {}
}
