package outrigger.config.schema;

import java.util.Collections;
import java.util.Map;

/** The keys of a response that the agent makes itself. */
public final class ResponseKeys {
  public final Key<Integer> status;
  public final Key<Map<String, String>> headers;
  public final Key<String> body;

  ResponseKeys(String block, String nameOfStatus, int usualStatus) {
    status =
        Keys.http(
            block + "." + nameOfStatus,
            new CountType(200, 599),
            usualStatus,
            "The response's status.");
    headers =
        Keys.http(
            block + ".headers",
            new HeadersType(),
            Collections.emptyMap(),
            "Its headers, as a block of names and values.");
    body = Keys.http(block + ".body", TextType.ANY, "", "Its body, which is sent as UTF-8.");
  }
}
