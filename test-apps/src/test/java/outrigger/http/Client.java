package outrigger.http;

import java.io.IOException;

/** One HTTP client, used as an application uses it. */
public interface Client {
  Response send(Request request) throws IOException;

  default Response get(String url) throws IOException {
    return send(Request.get(url));
  }
}
