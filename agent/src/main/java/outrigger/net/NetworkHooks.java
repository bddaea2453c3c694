package outrigger.net;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** The places in the JDK where every blocking client gets its connections. */
public final class NetworkHooks extends Library {
  enum Point {
    CONNECT,
    RESOLVE
  }

  public NetworkHooks() {
    super("");
    around("java.net.Socket", Point.CONNECT, "connect(Ljava/net/SocketAddress;I)");
    around("sun.nio.ch.SocketAdaptor", Point.CONNECT, "connect(Ljava/net/SocketAddress;I)");
    around("sun.nio.ch.SocketChannelImpl", Point.CONNECT, "connect(Ljava/net/SocketAddress;)");
    around("java.net.InetAddress", Point.RESOLVE, "getAllByName(Ljava/lang/String;)");
  }

  @Override
  public Adapter newAdapter(Services services) {
    return new NetworkAdapter(services.errors);
  }
}
