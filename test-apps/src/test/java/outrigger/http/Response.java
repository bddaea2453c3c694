package outrigger.http;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** A response whose body has not been touched. */
public final class Response {
  public final int status;

  private final Function<String, String> headers;
  private final Callable<InputStream> body;
  private final Closeable release;

  public Response(
      int status, Function<String, String> headers, Callable<InputStream> body, Closeable release) {
    this.headers = headers;
    this.status = status;
    this.body = body;
    this.release = release;
  }

  public String header(String name) {
    return headers.apply(name);
  }

  public InputStream stream() throws Exception {
    return body.call();
  }

  /** Reads the body to its end, and closes it. */
  public String text() throws Exception {
    try (InputStream in = stream()) {
      return rest(in);
    }
  }

  /** Lets go of the response without reading it. */
  public void release() throws IOException {
    release.close();
  }

  public static String rest(InputStream in) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    byte[] buffer = new byte[4096];
    for (int count = 0; count >= 0 && in != null; count = in.read(buffer)) {
      text.write(buffer, 0, count);
    }
    return text.toString("ISO-8859-1");
  }
}
