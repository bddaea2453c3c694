package outrigger.engine.fault;

/** Something that a call has done or met. It holds no secret. */
public final class Sighting {
  public final String destination;
  public final String request;

  /** The frame of the application that made the call, or empty. */
  public final String site;

  /** A kind of fault, or one of the words of {@link Marks}. */
  public final String what;

  public final String detail;

  Sighting(String destination, String request, String site, String what, String detail) {
    this.destination = destination;
    this.request = request;
    this.site = site;
    this.what = what;
    this.detail = detail;
  }
}
