package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.apache.hc.core5.http.impl.BasicEntityDetails;
import org.apache.hc.core5.http.message.BasicHttpResponse;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.http.Attempt;
import outrigger.http.Feed;
import outrigger.http.MadeResponse;
import outrigger.http.PushedBody;
import outrigger.http.apache.Async5Hooks.Events;
import outrigger.http.apache.Async5Hooks.Point;

/**
 * Stands between the client and the application's consumer. A response is held by granting no more
 * capacity, and keeping the one window that the client pushes unasked.
 */
final class Async5Attempt extends Attempt
    implements Events, AsyncResponseConsumer<Object>, FutureCallback<Object> {
  private static final int WINDOW = 64 << 10;

  private final Async5Exchange exchange;
  private final Async5Transport transport;
  private volatile @Nullable Future<?> clientsCall;
  private @Nullable HttpResponse response;
  private @Nullable EntityDetails entity;
  private @Nullable HttpContext context;
  private @Nullable FutureCallback<Object> toClient;

  Async5Attempt(Async5Exchange exchange) {
    super(exchange);
    this.exchange = exchange;
    transport = new Async5Transport(this, exchange);
  }

  /** The client will write this very request, so the hook on that can find the attempt by it. */
  void sendsUnchanged(Object request, boolean onSharedConnection) throws IOException {
    transport.expect(request, onSharedConnection);
  }

  /** An interceptor could hide the request from the hooks, but not that its body is wanted. */
  void bodyIsBeingSent() throws IOException {
    if (isRunning()) {
      committing();
    }
  }

  @Override
  public @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
      throws Exception {
    return transport.intercept(point, self, first);
  }

  @Override
  public Object leasing(Object callback) {
    return transport.leasing(callback);
  }

  @Override
  protected void launch() throws IOException {
    clientsCall = exchange.send(this);
  }

  @Override
  protected void abort() {
    Future<?> call = clientsCall;
    if (transport.abort() && call != null) {
      call.cancel(true);
    }
  }

  @Override
  protected void distrustConnection() {
    transport.distrust();
  }

  @Override
  protected boolean waitsForPool() {
    return transport.waitsForPool();
  }

  @Override
  protected @Nullable String header(String name) {
    return Apache5Factory.valueOf(requireNonNull(response), name);
  }

  @Override
  protected boolean hasBody() {
    return entity != null && super.hasBody();
  }

  @Override
  protected void deliver() throws HttpException, IOException {
    exchange.given.consumer.consumeResponse(response, entity, context, toClient);
    body().request(PushedBody.UNBOUNDED);
  }

  @Override
  protected void play(MadeResponse made, Feed to) throws IOException {
    HttpResponse head = new BasicHttpResponse(made.status, made.reason());
    head.setVersion(HttpVersion.HTTP_1_1);
    made.headers.forEach(head::addHeader);
    byte[] bytes = made.body();
    ContentType type = ContentType.parseLenient(made.headers.get("Content-Type"));
    consumeResponse(
        head,
        made.hasBody() ? new BasicEntityDetails(bytes.length, type) : null,
        exchange.given.context,
        this);
    if (made.hasBody()) {
      to.add(ByteBuffer.wrap(bytes));
      streamEnd(Collections.emptyList());
    }
    releaseResources();
  }

  @Override
  protected int push(ByteBuffer part) throws IOException {
    int size = part.remaining();
    exchange.given.consumer.consume(part);
    body().suspend();
    exchange.given.consumer.updateCapacity(increment -> grant(null, increment));
    return size;
  }

  @Override
  protected long ownTimeout() {
    return transport.ownTimeout();
  }

  @Override
  protected Throwable cutShort() {
    return header("Content-Length") == null
        ? new TruncatedChunkException("Truncated chunk")
        : new ConnectionClosedException("Premature end of Content-Length delimited message body");
  }

  @Override
  public void consumeResponse(
      HttpResponse head,
      @Nullable EntityDetails details,
      HttpContext given,
      FutureCallback<Object> callback)
      throws IOException {
    toClient = callback;
    response = head;
    entity = details;
    context = given;
    if (details == null) {
      finishTransport();
    }
    responded(head.getCode());
  }

  @Override
  public void informationResponse(HttpResponse head, HttpContext given)
      throws HttpException, IOException {
    if (isRunning()) {
      exchange.given.consumer.informationResponse(head, given);
    }
  }

  @Override
  public void updateCapacity(CapacityChannel channel) {
    Feed feed = feed();
    if (feed != null) {
      feed.whenHungry(() -> channel.update(WINDOW));
      return;
    }
    relay(
        () -> {
          body().suspend();
          exchange.given.consumer.updateCapacity(increment -> grant(channel, increment));
        });
  }

  @Override
  public void consume(ByteBuffer part) throws IOException {
    Feed feed = feed();
    if (feed != null) {
      feed.add(part);
    } else if (isRelaying()) {
      pass(part);
    } else {
      ByteBuffer copy = ByteBuffer.allocate(part.remaining()).put(part);
      ((java.nio.Buffer) copy).flip();
      relay(() -> pass(copy));
    }
  }

  @Override
  public void streamEnd(List<? extends Header> trailers) throws IOException {
    finishTransport();
    relay(
        () -> {
          if (body().end(true)) {
            exchange.given.consumer.streamEnd(trailers);
          }
        });
  }

  @Override
  public void releaseResources() {
    relay(exchange::release);
  }

  @Override
  public void failed(Exception error) {
    clientFailed(error);
  }

  @Override
  public void completed(Object value) {
    exchange.given.completed(value);
  }

  /** The client's pool has been shut down. */
  @Override
  public void cancelled() {
    if (!isDropped()) {
      exchange.given.cancelled();
    }
  }

  private void finishTransport() throws IOException {
    if (!isMade()) {
      transport.finished();
    }
  }

  private void grant(@Nullable CapacityChannel channel, int increment) throws IOException {
    if (increment > 0) {
      body().request(PushedBody.UNBOUNDED);
    }
    if (channel != null) {
      channel.update(increment);
    }
  }

  private void pass(ByteBuffer part) throws IOException {
    if (body().beginPart()) {
      try {
        exchange.given.consumer.consume(part);
      } finally {
        body().endPart();
      }
    }
  }
}
