package outrigger.http;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Future;

/** One HTTP client, used as an application uses it. */
public interface Client extends Closeable {
  /** The connections that a client with a pool may have to one host. */
  int POOL_SIZE = 4;

  String USER = "clerk";
  String PASSWORD = "s3cret";

  Response send(Request request) throws IOException;

  /** Only for a client that is {@link Trait#ASYNC}. */
  default Future<Response> start(Request request) throws IOException {
    throw new UnsupportedOperationException();
  }

  default Response get(String url) throws IOException {
    return send(Request.get(url));
  }

  @Override
  default void close() throws IOException {}
}
