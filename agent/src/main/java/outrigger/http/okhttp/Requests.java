package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** Reads a request of any version. */
final class Requests {
  private static final NamedField URL_OF = new NamedField("url");
  private static final NamedField METHOD = new NamedField("method");
  private static final NamedField BODY = new NamedField("body");
  private static final NamedField SCHEME = new NamedField("scheme");
  private static final NamedField HOST = new NamedField("host");
  private static final NamedField PORT = new NamedField("port");
  private static final NamedField PARTS = new NamedField("parts", "partBodies");
  private static final FieldPath BODY_OF_PART = new FieldPath("body?");
  private static final NamedField WRAPPED = new NamedField("delegate");
  private static final NamedMethod PATH = new NamedMethod("encodedPath");
  private static final NamedMethod LENGTH = new NamedMethod("contentLength");

  /**
   * The library's own bodies of bytes, text, files and forms. Any other may be empty the second
   * time.
   */
  private static final Pattern PLAIN =
      Pattern.compile(".*\\.(FormBody|RequestBody\\$(\\d|Companion\\$(as|to)RequestBody\\$\\d))");

  private static final Pattern MULTIPART = Pattern.compile(".*[.$]Multipart(Request)?Body");

  private Requests() {}

  /** Gives null where the call is to be left alone. */
  static @Nullable Target targetOf(Object request, Services services)
      throws ReflectiveOperationException {
    Object url = URL_OF.require(request);
    Address address =
        Address.http(
            (String) SCHEME.require(url),
            (String) HOST.require(url),
            (int) PORT.readNumber(url),
            (String) PATH.call(url));
    return Target.of(address, (String) METHOD.require(request), services);
  }

  static boolean isReplayable(Object request) throws ReflectiveOperationException {
    Object body = BODY.read(request);
    return body == null || repeats(body);
  }

  /** The library's body of a file descriptor is the one that has no length. */
  private static boolean repeats(Object body) throws ReflectiveOperationException {
    String name = body.getClass().getName();
    if (name.endsWith("retrofit2.RequestBuilder$ContentTypeOverridingRequestBody")) {
      return repeats(WRAPPED.require(body));
    }
    if (!MULTIPART.matcher(name).matches() || !PARTS.existsIn(body)) {
      return PLAIN.matcher(name).matches() && (Long) LENGTH.require(body) >= 0;
    }
    for (Object part : (List<?>) PARTS.require(body)) {
      if (!repeats(requireNonNull(BODY_OF_PART.read(part)))) {
        return false;
      }
    }
    return true;
  }
}
