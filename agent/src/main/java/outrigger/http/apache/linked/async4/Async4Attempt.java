package outrigger.http.apache.linked.async4;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.http.ConnectionClosedException;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.HttpVersion;
import org.apache.http.TruncatedChunkException;
import org.apache.http.concurrent.FutureCallback;
import org.apache.http.entity.BasicHttpEntity;
import org.apache.http.message.BasicHttpResponse;
import org.apache.http.nio.ContentDecoder;
import org.apache.http.nio.IOControl;
import org.apache.http.nio.NHttpConnection;
import org.apache.http.nio.protocol.HttpAsyncClientExchangeHandler;
import org.apache.http.nio.protocol.HttpAsyncResponseConsumer;
import org.apache.http.nio.reactor.SessionRequest;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.http.Attempt;
import outrigger.http.Feed;
import outrigger.http.MadeResponse;
import outrigger.http.PushedBody;
import outrigger.http.apache.Async4Hooks.Events;
import outrigger.http.apache.Async4Hooks.Point;
import outrigger.support.NamedField;

/**
 * Stands between the client and the application's consumer. A response is held by suspending input.
 */
final class Async4Attempt extends Attempt
    implements Events, HttpAsyncResponseConsumer<Object>, FutureCallback<Object> {
  private static final NamedField CONNECTION = new NamedField("managedConnRef", "managedConn");

  private final Async4Exchange exchange;
  private volatile @Nullable HttpAsyncClientExchangeHandler handler;
  private volatile @Nullable SessionRequest connecting;
  private volatile @Nullable HttpResponse response;
  private volatile boolean hasConnection;
  private volatile int socketTimeoutMillis;
  private boolean resumes;
  private @Nullable Demand demand;

  Async4Attempt(Async4Exchange exchange) {
    super(exchange);
    this.exchange = exchange;
  }

  @Override
  public @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
      throws Refusal {
    switch (point) {
      case START:
        handler = (HttpAsyncClientExchangeHandler) self;
        return null;
      case CONNECT:
        connecting = (SessionRequest) first;
        if (isDropped()) {
          endConnect();
        }
        return null;
      case ANSWER:
        int status = ((HttpResponse) requireNonNull(first)).getStatusLine().getStatusCode();
        IOException lost = lostReply(status);
        if (lost != null) {
          throw new Refusal(lost);
        }
        answered(status);
        return null;
      default:
        hasConnection = true;
        return (request, thrown) -> generated((HttpRequest) request, self);
    }
  }

  @Override
  protected void launch() throws IOException {
    exchange.send(this);
  }

  @Override
  protected void abort() {
    HttpAsyncClientExchangeHandler current = handler;
    SessionRequest connect = connecting;
    try {
      if (current != null && connect != null && !connect.isCompleted()) {
        current.close(); // which, unlike its cancel, leaves the connect alone
      } else if (current != null) {
        current.cancel();
      }
    } catch (IOException ignored) {
      // It is closed as far as it can be.
    }
    endConnect();
  }

  @Override
  protected boolean waitsForPool() {
    return connecting == null && !hasConnection && !usedNetwork();
  }

  @Override
  protected @Nullable String header(String name) {
    return Async4Exchange.valueOf(requireNonNull(response), name);
  }

  @Override
  protected void deliver() throws Exception {
    exchange.consumer.responseReceived(response);
    body().request(PushedBody.UNBOUNDED);
  }

  @Override
  protected void play(MadeResponse made, Feed to) {
    HttpResponse head = new BasicHttpResponse(HttpVersion.HTTP_1_1, made.status, made.reason());
    made.headers.forEach(head::addHeader);
    byte[] bytes = made.body();
    if (made.hasBody()) {
      BasicHttpEntity entity = new BasicHttpEntity();
      entity.setContentLength(bytes.length);
      entity.setContentType(made.headers.get("Content-Type"));
      head.setEntity(entity);
    }
    responseReceived(head);
    if (made.hasBody()) {
      to.add(ByteBuffer.wrap(bytes));
      relay(() -> offer(null));
    }
    responseCompleted(exchange.context());
    completed(null);
  }

  @Override
  protected int push(ByteBuffer part) throws IOException {
    offer(part);
    return part.position();
  }

  @Override
  protected long ownTimeout() {
    return MILLISECONDS.toNanos(socketTimeoutMillis);
  }

  @Override
  protected Throwable cutShort() {
    return header("Content-Length") == null
        ? new TruncatedChunkException("Truncated chunk")
        : new ConnectionClosedException("Premature end of Content-Length delimited message body");
  }

  @Override
  public void responseReceived(HttpResponse received) {
    response = received;
    responded(received.getStatusLine().getStatusCode());
  }

  @Override
  public void consumeContent(ContentDecoder decoder, IOControl control) throws IOException {
    Feed feed = feed();
    if (feed != null) {
      fill(feed, decoder, control);
    } else if (!isRelaying()) {
      holdBack(decoder, control);
    } else if (body().beginPart()) {
      try {
        Demand known = demand != null ? demand : new Demand(control);
        demand = known;
        exchange.consumer.consumeContent(decoder, known);
      } finally {
        body().endPart();
      }
    }
  }

  @Override
  public void responseCompleted(HttpContext context) {
    relay(
        () -> {
          if (body().end(true)) {
            exchange.consumer.responseCompleted(context);
          }
        });
  }

  /** This comes once the connection is back in the pool. */
  @Override
  public void completed(@Nullable Object nothing) {
    relay(
        () -> {
          if (body().end(true)) {
            exchange.complete();
          }
        });
  }

  @Override
  public void failed(Exception error) {
    clientFailed(error);
  }

  @Override
  public void cancelled() {
    if (!isDropped()) {
      exchange.cancelResult();
    }
  }

  @Override
  public boolean cancel() {
    return true;
  }

  @Override
  public boolean isDone() {
    return isRelaying() && exchange.consumer.isDone();
  }

  @Override
  public @Nullable Exception getException() {
    return null;
  }

  @Override
  public @Nullable Object getResult() {
    return null;
  }

  @Override
  public void close() {}

  /**
   * A cancel that races with its success can stall or kill the reactor, which looks at timeouts
   * once a second.
   */
  private void endConnect() {
    SessionRequest connect = connecting;
    if (connect != null) {
      connect.setConnectTimeout(1);
    }
  }

  private Object generated(@Nullable HttpRequest request, Object ofHandler) throws Exception {
    Object connection = ((AtomicReference<?>) CONNECTION.require(ofHandler)).get();
    if (request != null && !request.getRequestLine().getMethod().equals("CONNECT")) {
      try {
        socketTimeoutMillis =
            connection == null ? 0 : ((NHttpConnection) connection).getSocketTimeout();
        sending(connection == null ? this : ((NHttpConnection) connection).getContext());
      } catch (IOException | IllegalStateException aborted) {
        throw new Refusal(aborted);
      }
    }
    return Interception.Then.PROCEED;
  }

  private void offer(@Nullable ByteBuffer part) throws IOException {
    Async4Parts parts = new Async4Parts(part, body(), exchange::cancelResult);
    exchange.consumer.consumeContent(parts, parts);
  }

  private void fill(Feed feed, ContentDecoder decoder, IOControl control) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(16 << 10);
    decoder.read(buffer);
    feed.add(ByteBuffer.wrap(buffer.array(), 0, buffer.position()));
    if (decoder.isCompleted()) {
      relay(() -> offer(null));
    } else if (feed.isFull()) {
      control.suspendInput();
      feed.whenHungry(control::requestInput);
    }
  }

  private void holdBack(ContentDecoder decoder, IOControl control) throws IOException {
    if (!isDropped() && !hasBody()) {
      decoder.read(ByteBuffer.allocate(1)); // which finds the end, since no more input would come
    } else if (!resumes) {
      resumes = true;
      control.suspendInput();
      relay(control::requestInput);
    }
  }

  /** Shows when the consumer has stopped asking for the body. */
  private final class Demand implements IOControl {
    private final IOControl control;

    Demand(IOControl control) {
      this.control = control;
    }

    @Override
    public void requestInput() {
      body().request(PushedBody.UNBOUNDED);
      control.requestInput();
    }

    @Override
    public void suspendInput() {
      body().suspend();
      control.suspendInput();
    }

    @Override
    public void requestOutput() {
      control.requestOutput();
    }

    @Override
    public void suspendOutput() {
      control.suspendOutput();
    }

    @Override
    public void shutdown() throws IOException {
      body().release();
      control.shutdown();
    }
  }
}
