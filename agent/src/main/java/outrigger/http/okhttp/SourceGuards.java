package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import outrigger.hook.Copy;
import outrigger.hook.Weaving;
import outrigger.http.BodyGuard;
import outrigger.http.Exchange;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.PerClass;

/**
 * Guards a response's body where it comes off the connection, beneath decompression and the cache.
 */
public final class SourceGuards {
  /** The part that is linked against Okio. */
  public interface Linked {
    /** Puts a guard beneath that buffered source. */
    BodyGuard install(Object buffered, long length, Exchange exchange)
        throws IllegalAccessException;
  }

  private static final NamedField SOURCE = new NamedField("source");
  private static final NamedMethod LENGTH = new NamedMethod("contentLength");

  private final PerClass<Linked> byCopyOfOkio;

  SourceGuards(Weaving weaving) {
    byCopyOfOkio =
        new PerClass<>(
            source -> {
              // Shading may have moved Okio elsewhere than OkHttp.
              String name = source.getName().replace('.', '/');
              Copy okio =
                  Copy.of(source.getClassLoader(), "okio/", "okio/RealBufferedSource", name);
              return weaving.link(
                  "outrigger.http.okhttp.linked.OkioGuards", Linked.class, requireNonNull(okio));
            });
  }

  BodyGuard guard(Object responseBody, Exchange exchange) throws ReflectiveOperationException {
    Object buffered = SOURCE.require(responseBody);
    return byCopyOfOkio
        .get(buffered.getClass())
        .install(buffered, (Long) LENGTH.require(responseBody), exchange);
  }
}
