package outrigger.hook;

/** Stands in for the method's body, which runs only if {@link #exit} asks for a repeat. */
public abstract class Substitute implements Interception {
  @Override
  public final boolean skipsBody() {
    return true;
  }
}
