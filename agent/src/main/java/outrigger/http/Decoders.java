package outrigger.http;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.util.regex.Pattern;
import outrigger.support.NamedField;
import outrigger.support.Reflection;

/** Makes a client's own decoder of a body find that the server has closed the connection. */
final class Decoders {
  /** Those of the JDK and of Apache that keep nothing of the body themselves. */
  private static final Pattern KNOWN =
      Pattern.compile(
          "sun\\.net\\.www\\..*(KeepAlive|Metered)Stream|(?!sun\\.).*\\.(ContentLength|Chunked)InputStream");

  private static final NamedField SOURCE = new NamedField("wrappedStream", "in", "buffer");

  private Decoders() {}

  /** Throws what the decoder throws then. It returns if that takes it for the end of the body. */
  static void starve(InputStream decoder) throws IOException {
    if (!KNOWN.matcher(decoder.getClass().getName()).matches()) {
      throw new IOException("Premature EOF");
    }
    Class<?> type = SOURCE.in(decoder.getClass()).getType();
    Object ended =
        type.isInterface()
            ? Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, given) -> method.getReturnType() == int.class ? -1 : null)
            : new ByteArrayInputStream(new byte[0]);
    Reflection.run(() -> SOURCE.write(decoder, ended));
    if (decoder.read(new byte[1], 0, 1) >= 0) {
      throw HttpFaults.reset();
    }
  }
}
