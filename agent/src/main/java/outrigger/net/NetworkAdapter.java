package outrigger.net;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.support.InternalErrors;

/** Puts the lookups and sockets of an attempt on its wire. All others are left alone. */
final class NetworkAdapter implements Adapter {
  private final InternalErrors errors;
  private @Nullable Lookups lookups;

  NetworkAdapter(InternalErrors errors) {
    this.errors = errors;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Refusal {
    Scope scope = Scope.current();
    Scope lent = scope == null ? Scope.lentToThread() : null;
    Wire wire = scope != null ? scope.wire() : lent instanceof Wire ? (Wire) lent : null;
    if (wire == null) {
      return null;
    }
    if (scope != null) {
      wire.usedByOwner();
    }
    try {
      if (point == NetworkHooks.Point.CONNECT) {
        capture(requireNonNull(self), first, wire);
        Wire.Obstacle obstacle = wire.obstacle;
        if (obstacle != null) {
          obstacle.meet(second instanceof Integer ? (Integer) second : 0);
        }
        return null;
      }
      boolean mayHang = first != null && wire.isTimed() && !isLiteral((String) first);
      InetAddress[] addresses =
          mayHang ? lookups().resolve((String) requireNonNull(first), wire) : null;
      return addresses == null ? null : new Answer(addresses);
    } catch (IOException e) {
      throw new Refusal(e);
    }
  }

  private static void capture(Object woven, @Nullable Object address, Wire wire)
      throws SocketException {
    if (!(woven instanceof Socket) && !(address instanceof InetSocketAddress)) {
      return; // a channel to a Unix socket has no Socket
    }
    Socket socket = woven instanceof Socket ? (Socket) woven : ((SocketChannel) woven).socket();
    if (!socket.isClosed() && wire.isTimed()) {
      socket.getSoTimeout(); // creates the descriptor, so that a cut has something to close
    }
    wire.connecting(socket);
  }

  private static boolean isLiteral(String host) {
    int i = 0;
    while (i < host.length() && "0123456789.".indexOf(host.charAt(i)) >= 0) {
      i++;
    }
    return i == host.length() || host.indexOf(':') >= 0;
  }

  private synchronized Lookups lookups() {
    if (lookups == null) {
      lookups = new Lookups(errors);
    }
    return lookups;
  }
}
