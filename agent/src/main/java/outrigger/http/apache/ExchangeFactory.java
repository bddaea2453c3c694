package outrigger.http.apache;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Services;

/** Describes the requests of one copy of an Apache client. */
public interface ExchangeFactory {
  /** Takes the arguments of the client's method, and gives null to leave the call alone. */
  @Nullable Interception begin(Object client, @Nullable Object[] arguments, Services services)
      throws Exception;

  /** The path in a request line, which holds either that or a whole URL. */
  static String pathOf(String uri) {
    int scheme = uri.startsWith("/") ? -1 : uri.indexOf("://");
    if (scheme < 0) {
      return uri;
    }
    int start = scheme + "://".length();
    while (start < uri.length() && "/?#".indexOf(uri.charAt(start)) < 0) {
      start++;
    }
    return uri.substring(start);
  }
}
