package outrigger.http;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import outrigger.config.FixedResponse;

/** A response that the agent makes itself, for a client to present as one of its own. */
public final class MadeResponse {
  public final int status;

  /** They include the length. Names are found in any case. */
  public final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Null where the method or the status allows none. */
  private final byte @Nullable [] body;

  MadeResponse(FixedResponse written, String method) {
    status = written.status;
    headers.putAll(written.headers);
    if (HttpOutcomes.allowsBody("GET", status)) {
      headers.put("Content-Length", String.valueOf(written.body.length));
    }
    body = HttpOutcomes.allowsBody(method, status) ? written.body : null;
  }

  public boolean hasBody() {
    return body != null;
  }

  /** A copy, since the application may write to what it is given. */
  public byte[] body() {
    return body == null ? new byte[0] : body.clone();
  }

  /** The phrase after the status, which no client acts on. */
  public String reason() {
    return status < 300 ? "OK" : status < 400 ? "Redirect" : "Error";
  }

  public String statusLine() {
    return "HTTP/1.1 " + status + " " + reason();
  }
}
