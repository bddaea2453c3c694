package outrigger.http;

import java.security.GeneralSecurityException;
import java.util.Locale;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import outrigger.engine.Outcome;
import outrigger.support.Causes;

/** What a status or an error says about the destination. */
public final class HttpOutcomes {
  private HttpOutcomes() {}

  static Outcome ofStatus(int status) {
    if (status == 429) {
      return Outcome.EXCUSED_FAILURE;
    }
    return status == 408 || (status >= 500 && status != 501) ? Outcome.FAILURE : Outcome.SUCCESS;
  }

  /** RFC 9110, section 9.2.1. */
  static boolean isSafe(String method) {
    return method.equals("GET") || method.equals("HEAD") || method.equals("OPTIONS");
  }

  /** Whether a server that gets it twice does it twice. RFC 9110, section 9.2.2. */
  static boolean isRepeatedAsNew(String method) {
    return method.equals("POST") || method.equals("PATCH");
  }

  /** RFC 9112, section 6.3. */
  public static boolean allowsBody(String method, int status) {
    return !method.equals("HEAD") && status >= 200 && status != 204 && status != 304;
  }

  /** A certificate is as wrong the second time, and may be an attack. */
  static boolean isCertificateError(Throwable error) {
    for (Throwable cause : Causes.of(error)) {
      if (cause instanceof GeneralSecurityException
          || cause instanceof SSLPeerUnverifiedException) {
        return true;
      }
      // Alerts from the server, and host name checks in the clients, show only in the message.
      String message = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
      if ((cause instanceof SSLException
              && (message.contains("certificate") || message.contains("unknown_ca")))
          || message.contains("https hostname")) {
        return true;
      }
    }
    return false;
  }
}
