package outrigger.config.schema;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The name of an HTTP method, held in capitals. */
final class MethodType extends ValueType<String> {
  /** RFC 9110, PATCH, QUERY, WebDAV and the cache methods. Anything else is taken for a typo. */
  private static final List<String> KNOWN =
      Arrays.asList(
          "GET",
          "HEAD",
          "POST",
          "PUT",
          "DELETE",
          "OPTIONS",
          "TRACE",
          "PATCH",
          "QUERY",
          "PROPFIND",
          "PROPPATCH",
          "MKCOL",
          "COPY",
          "MOVE",
          "LOCK",
          "UNLOCK",
          "REPORT",
          "SEARCH",
          "PURGE",
          "LINK",
          "UNLINK");

  @Override
  String parse(String text) {
    String method = text.toUpperCase(Locale.ROOT);
    if (!KNOWN.contains(method)) {
      throw expected("an HTTP method, as in [GET, POST]", text);
    }
    return method;
  }
}
