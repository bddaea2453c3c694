package outrigger.http.reactor.linked;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.cookie.ClientCookieDecoder;
import io.netty.handler.codec.http.cookie.ClientCookieEncoder;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.stream.Stream;
import outrigger.http.MadeResponse;
import outrigger.support.Modules;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import reactor.netty.Connection;
import reactor.netty.ConnectionObserver;

/** Makes the client's own object for a response, on a channel that leads nowhere. */
final class MadeOperations {
  private static final NamedMethod SET_RESPONSE =
      new NamedMethod("setNettyResponse", HttpResponse.class);
  private static final NamedField REQUEST = new NamedField("nettyRequest");
  private static final NamedField PATH = new NamedField("path");
  private static final NamedField BODY = new NamedField("inbound");
  private static final NamedField TRAILERS = new NamedField("trailerHeaders");
  private static final NamedMethod ADD_PART = new NamedMethod("onInboundNext", Object.class);
  private static final NamedMethod END = new NamedMethod("onInboundComplete");
  private static final NamedMethod EMIT = new NamedMethod("tryEmitValue", Object.class);

  private MadeOperations() {}

  /** Its whole body is in the client's queue already. */
  static Connection of(MadeResponse made, String method, String path)
      throws ReflectiveOperationException {
    Object operations = newOperations();
    ((HttpRequest) REQUEST.require(operations)).setMethod(HttpMethod.valueOf(method)).setUri(path);
    PATH.write(operations, path.replaceFirst("\\?.*", ""));
    HttpResponse head =
        new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(made.status));
    made.headers.forEach(head.headers()::add);
    SET_RESPONSE.call(operations, head);
    Object parts = BODY.require(operations);
    if (made.body().length > 0) {
      ADD_PART.call(parts, new DefaultHttpContent(Unpooled.wrappedBuffer(made.body())));
    }
    END.call(parts);
    if (TRAILERS.existsIn(operations)) {
      EMIT.call(TRAILERS.require(operations), EmptyHttpHeaders.INSTANCE);
    }
    return (Connection) operations;
  }

  /** Later versions take one argument more, which only serves their logging. */
  private static Object newOperations() throws ReflectiveOperationException {
    Constructor<?> constructor =
        Stream.of(
                Class.forName("reactor.netty.http.client.HttpClientOperations")
                    .getDeclaredConstructors())
            .filter(
                each ->
                    each.getParameterCount() >= 4
                        && each.getParameterTypes()[2] == ClientCookieEncoder.class)
            .findFirst()
            .orElseThrow(NoSuchMethodException::new);
    Object[] arguments = {
      Connection.from(new EmbeddedChannel()),
      ConnectionObserver.emptyListener(),
      ClientCookieEncoder.STRICT,
      ClientCookieDecoder.STRICT
    };
    return Modules.accessible(constructor)
        .newInstance(Arrays.copyOf(arguments, constructor.getParameterCount()));
  }
}
