package outrigger.http.reactor.linked;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.DefaultHttp2PingFrame;
import outrigger.http.ConnectionUse;

/** Apart from the attempt, since an application may have left Netty's HTTP/2 codec out. */
final class Http2Connections {
  private Http2Connections() {}

  /** Older pools go on lending a connection that has been retired, so it is pinged instead. */
  static void closeIfDead(Channel connection) {
    connection.pipeline().addFirst(new Listener());
  }

  /** It stands first, so it hears any byte, and closes without waiting for a farewell. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static final class Listener extends ChannelInboundHandlerAdapter {
    @Override
    public void handlerAdded(ChannelHandlerContext context) {
      context.channel().writeAndFlush(new DefaultHttp2PingFrame(0));
      context.executor().schedule(() -> giveUp(context), ConnectionUse.PING_TIMEOUT, NANOSECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      context.pipeline().remove(this);
      context.fireChannelRead(bytes);
    }

    private static void giveUp(ChannelHandlerContext context) {
      if (!context.isRemoved()) {
        context.close();
      }
    }
  }
}
