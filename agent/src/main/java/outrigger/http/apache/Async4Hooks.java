package outrigger.http.apache;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.Library;
import outrigger.hook.PerCopy;
import outrigger.hook.Refusal;
import outrigger.hook.Services;

/** Apache HttpAsyncClient 4. */
public final class Async4Hooks extends Library {
  /** Public for the attempts, which are linked apart. */
  public enum Point {
    EXECUTE,
    START,
    SEND,
    ANSWER,
    CONNECT,
    CONNECTED,
    RELEASE,
    PIPELINE
  }

  /** An attempt, in terms that need none of the client's classes. */
  public interface Events {
    @Nullable Interception intercept(Point point, Object handler, @Nullable Object first)
        throws Refusal;
  }

  private static final String IN = Apache4Hooks.IN + "impl.nio.";

  public Async4Hooks() {
    super("Apache HttpAsyncClient 4");
    mayBeRelocated(Apache4Hooks.IN, Apache4Hooks.LANDMARK);
    shownBy(IN + "client.CloseableHttpAsyncClient", Point.EXECUTE, Point.START, Point.SEND);
    for (String client : Arrays.asList("InternalHttpAsyncClient", "MinimalHttpAsyncClient")) {
      aroundAll(
          IN + "client." + client,
          Point.EXECUTE,
          "execute(LHttpAsyncRequestProducer;LHttpAsyncResponseConsumer;LHttpContext;");
    }
    for (String kind : Arrays.asList("Default", "Minimal")) {
      String handler = IN + "client." + kind + "ClientExchangeHandlerImpl";
      around(handler, Point.START, "start()");
      around(handler, Point.SEND, "generateRequest()");
      around(handler, Point.ANSWER, "responseReceived(");
    }
    around(IN + "client.PipeliningClientExchangeHandlerImpl", Point.PIPELINE, "start()");
    around(
        Apache4Hooks.IN + "nio.pool.AbstractNIOConnPool", Point.RELEASE, "release(LPoolEntry;Z)");
    around(Apache4Hooks.IN + "nio.pool.RouteSpecificPool", Point.CONNECTED, "completed(");
    around(Apache4Hooks.IN + "nio.pool.RouteSpecificPool", Point.CONNECT, "addPending(");
  }

  @Override
  public Adapter newAdapter(Services services) {
    String factory = "outrigger.http.apache.linked.async4.Async4Factory";
    return new Async4Adapter(
        PerCopy.linking(factory, ExchangeFactory.class, this, services.weaving), services);
  }
}
