package outrigger.benchmarks;

import java.net.Socket;
import java.net.URI;
import java.util.concurrent.Callable;

/** The HTTP clients that are measured, each as it comes and on one kept connection. */
enum WebClient {
  URL_CONNECTION(Kind.SOCKET, BlockingGets::urlConnection),
  APACHE_3(Kind.SOCKET, BlockingGets::apache3),
  APACHE_4(Kind.SOCKET, BlockingGets::apache4),
  APACHE_4_DEFAULT(Kind.SOCKET, BlockingGets::apache4Default),
  APACHE_5(Kind.SOCKET, BlockingGets::apache5),
  OKHTTP_2(Kind.SOCKET, BlockingGets::okHttp2),
  OKHTTP_5(Kind.SOCKET, BlockingGets::okHttp5),
  JDK_SEND(Kind.SELECTOR, BlockingGets::jdk),
  JDK_ASYNC(Kind.CALLBACK, AsyncGets::jdk),
  APACHE_4_ASYNC(Kind.CALLBACK, AsyncGets::apache4),
  APACHE_5_ASYNC(Kind.CALLBACK, AsyncGets::apache5),
  OKHTTP_5_ENQUEUE(Kind.CALLBACK, AsyncGets::okHttp5),
  REACTOR(Kind.CALLBACK, AsyncGets::reactor);

  enum Kind {
    /** It blocks on a {@code Socket}, which can be put in memory. */
    SOCKET,
    /** It blocks while threads of its own work a channel. */
    SELECTOR,
    CALLBACK
  }

  /** Makes a client. Each call of the result is a GET, and gives the size of its body. */
  interface Maker {
    Callable<Long> getter(URI address) throws Exception;
  }

  final Kind kind;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Maker maker;

  WebClient(Kind kind, Maker maker) {
    this.kind = kind;
    this.maker = maker;
  }

  /** With port 0, the socket is in memory. */
  @SuppressWarnings("deprecation") // the only way beneath HttpURLConnection's plain sockets
  Callable<Object> get(int port, int size) throws Exception {
    if (port == 0) {
      Socket.setSocketImplFactory(() -> new CannedSocket(size));
    }
    Callable<Long> getter =
        maker.getter(URI.create("http://127.0.0.1:" + (port == 0 ? 8080 : port) + "/" + size));
    return () -> {
      Long read = getter.call();
      if (read != size) {
        throw new IllegalStateException("read " + read + " bytes of " + size);
      }
      return read;
    };
  }
}
