package outrigger.jdbc;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** The reads of the sockets that results are streamed from. Nothing is woven until one is. */
public final class StreamHooks extends Library {
  static final String ROLE = "the input of a socket";

  public StreamHooks() {
    super("");
    around(ROLE, JdbcPoint.STREAM_READ, "read([BII)");
  }

  @Override
  public Adapter newAdapter(Services services) {
    return (point, self, first, second) -> self == null ? null : Streams.read(self);
  }
}
