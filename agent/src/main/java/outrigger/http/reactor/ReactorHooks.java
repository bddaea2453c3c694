package outrigger.http.reactor;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.Library;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;

/** Reactor Netty from 0.9 on, which carries Spring's {@code WebClient}. */
public final class ReactorHooks extends Library {
  /** Public for the attempts, which are linked apart. */
  public enum Point {
    SUBSCRIBE,
    SEND,
    READ_HEAD,
    RECEIVE,
    ASK_POOL,
    LEAVE_POOL_QUEUE
  }

  /** Describes the requests of one copy of the library. */
  public interface ExchangeFactory {
    @Nullable Interception begin(Object connect, Object subscriber, Services services)
        throws Exception;
  }

  /**
   * An attempt, in terms that need none of the library's classes. It is in the context under this
   * class.
   */
  public interface Events {
    @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
        throws Exception;
  }

  static final String OPERATIONS = "reactor.netty.http.client.HttpClientOperations";

  public ReactorHooks() {
    super("Reactor Netty");
    String connect = "reactor.netty.http.client.HttpClientConnect";
    shownBy(connect, Point.SUBSCRIBE, Point.SEND, Point.RECEIVE);
    around(
        connect + "$MonoHttpConnect", Point.SUBSCRIBE, "subscribe(Lreactor/core/CoreSubscriber;)");
    around(connect + "$HttpClientHandler", Point.SEND, "requestWithBody(");
    around(OPERATIONS, Point.READ_HEAD, "setNettyResponse(");
    around("reactor.netty.channel.ChannelOperations", Point.RECEIVE, "receiveObject()");
    String borrower = "reactor.netty.internal.shaded.reactor.pool.AbstractPool$Borrower";
    around(borrower, Point.ASK_POOL, "request(J)");
    around(borrower, Point.LEAVE_POOL_QUEUE, "stopPendingCountdown(");
  }

  @Override
  public Adapter newAdapter(Services services) {
    String factory = "outrigger.http.reactor.linked.ReactorFactory";
    return new ReactorAdapter(
        PerCopy.linking(factory, ExchangeFactory.class, this, services.weaving), services);
  }
}
