package outrigger.http.reactor.linked;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Exception;

/** Apart from the attempt, since an application may have left Netty's HTTP/2 codec out. */
final class Http2Connections {
  private Http2Connections() {}

  /**
   * Acts as if the server had said GOAWAY: the pool opens no more streams, and the last one closes
   * it.
   */
  static void retire(Channel connection) {
    connection.eventLoop().execute(() -> goAway(connection));
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static void goAway(Channel connection) {
    Http2ConnectionHandler codec = connection.pipeline().get(Http2ConnectionHandler.class);
    if (codec == null || codec.connection().goAwayReceived()) {
      return;
    }
    try {
      int lastStream = codec.connection().local().lastStreamCreated();
      codec.connection().goAwayReceived(lastStream, 0, Unpooled.EMPTY_BUFFER);
      codec.gracefulShutdownTimeoutMillis(-1);
    } catch (Http2Exception ignored) {
      // Then it is closed with its streams.
    }
    connection.close();
  }
}
