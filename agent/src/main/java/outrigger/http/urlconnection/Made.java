package outrigger.http.urlconnection;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Refusal;
import outrigger.http.MadeResponse;
import outrigger.http.urlconnection.UrlConnectionHooks.Point;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** Fills a connection with a response that the agent has made. */
final class Made {
  private static final NamedField MESSAGE = new NamedField("responseMessage");
  private static final NamedField METHOD = new NamedField("method");
  private static final NamedMethod ADD = new NamedMethod("add", String.class, String.class);

  private Made() {}

  /** Gives what that step of the connection returns. */
  static @Nullable Object fill(
      HttpURLConnection connection, MadeResponse response, Point step, String method)
      throws ReflectiveOperationException, Refusal {
    Object headers = Internals.RESPONSES.require(connection);
    ADD.call(headers, null, response.statusLine());
    for (Map.Entry<String, String> header : response.headers.entrySet()) {
      ADD.call(headers, header.getKey(), header.getValue());
    }
    InputStream body = new Body(response.body());
    IOException error = errorOf(response.status, connection.getURL());
    Internals.INPUT_STREAM.write(connection, body);
    Internals.RESPONSE_CODE.write(connection, response.status);
    Internals.REMEMBERED_EXCEPTION.write(connection, error);
    Internals.CONNECTED.write(connection, true);
    MESSAGE.write(connection, response.reason());
    METHOD.write(connection, method);
    if (step != Point.INPUT) {
      return step == Point.OUTPUT ? new Sink() : null;
    }
    if (error != null) {
      throw new Refusal(error);
    }
    return body;
  }

  /** Where a request's body goes if the connection has such a response already, or else null. */
  static @Nullable OutputStream sinkOf(HttpURLConnection connection) throws IllegalAccessException {
    return connection.getDoOutput() && Internals.INPUT_STREAM.read(connection) instanceof Body
        ? new Sink()
        : null;
  }

  /** As the JDK's, but without the query. */
  private static @Nullable IOException errorOf(int status, URL url) {
    String where =
        url.getProtocol()
            + "://"
            + url.getHost()
            + (url.getPort() < 0 ? "" : ":" + url.getPort())
            + url.getPath();
    if (status == 404 || status == 410) {
      return new FileNotFoundException(where);
    }
    return status < 400
        ? null
        : new IOException("Server returned HTTP response code: " + status + " for URL: " + where);
  }

  private static final class Body extends ByteArrayInputStream {
    Body(byte[] bytes) {
      super(bytes);
    }
  }

  private static final class Sink extends OutputStream {
    @Override
    public void write(int value) {}

    @Override
    public void write(byte[] bytes, int offset, int length) {}
  }
}
