package outrigger.http.jdk;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** The client of {@code java.net.http}, from Java 11 on. */
public final class JdkHooks extends Library {
  /** Public for the adapter, which is compiled apart, for Java 11. */
  public enum Point {
    SEND,
    START,
    WRITE_HTTP1,
    WRITE_HTTP2,
    ANSWER,
    RESEND,
    CHOOSE_THREAD,
    READ_FAILED,
    SHUT_DOWN
  }

  private static final String IN = "jdk.internal.net.http.";

  public JdkHooks() {
    super("java.net.http");
    shownBy(IN + "HttpClientImpl", Point.SEND, Point.START, Point.WRITE_HTTP1, Point.WRITE_HTTP2);
    aroundAll(
        IN + "HttpClientImpl",
        Point.SEND,
        "sendAsync(Ljava/net/http/HttpRequest;Ljava/net/http/HttpResponse$BodyHandler;"
            + "Ljava/net/http/HttpResponse$PushPromiseHandler;Ljava/util/concurrent/Executor;)");
    around(IN + "HttpClientImpl", Point.SHUT_DOWN, "shutdown()");
    around(IN + "MultiExchange", Point.START, "responseAsync(");
    around(IN + "MultiExchange", Point.ANSWER, "responseFilters(");
    around(IN + "MultiExchange", Point.RESEND, "retryOnFailure(");
    around(IN + "Http1Request", Point.WRITE_HTTP1, "headers()");
    around(IN + "Stream", Point.WRITE_HTTP2, "sendHeadersAsync()");
    String subscribers = IN + "ResponseSubscribers$";
    lastArgument(subscribers + "TrustedSubscriber", Point.CHOOSE_THREAD, "needsExecutor(L");
    onFailure(subscribers + "HttpResponseInputStream", Point.READ_FAILED, "current()");
  }

  @Override
  public Adapter newAdapter(Services services) {
    try {
      return Class.forName("outrigger.http.jdk.linked.JdkAdapter")
          .asSubclass(Adapter.class)
          .getConstructor(Library.class, Services.class)
          .newInstance(this, services);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot link to java.net.http", e);
    }
  }
}
