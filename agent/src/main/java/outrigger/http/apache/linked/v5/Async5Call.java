package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.concurrent.ComplexFuture;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.nio.AsyncPushConsumer;
import org.apache.hc.core5.http.nio.AsyncRequestProducer;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.HandlerFactory;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Services;
import outrigger.http.Target;

/**
 * What the application has passed to the client. Its producer tells the request only once, perhaps
 * later.
 */
final class Async5Call implements FutureCallback<Object> {
  final AsyncRequestProducer producer;
  final AsyncResponseConsumer<Object> consumer;
  final ComplexFuture<Object> result;
  final CloseableHttpAsyncClient client;

  private final @Nullable HttpHost host;
  private final @Nullable HandlerFactory<AsyncPushConsumer> pushHandlers;
  final HttpContext context;
  private final Services services;

  @SuppressWarnings("unchecked")
  Async5Call(Object client, @Nullable Object[] arguments, Services services) {
    this.client = (CloseableHttpAsyncClient) client;
    this.services = services;
    host = (HttpHost) arguments[0];
    producer = (AsyncRequestProducer) requireNonNull(arguments[1]);
    consumer = (AsyncResponseConsumer<Object>) requireNonNull(arguments[2]);
    pushHandlers = (HandlerFactory<AsyncPushConsumer>) arguments[3];
    context = arguments[4] != null ? (HttpContext) arguments[4] : HttpClientContext.create();
    result = new ComplexFuture<>((FutureCallback<Object>) arguments[5]);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the woven method returns it
  Object start() {
    try {
      producer.sendRequest((request, entity, given) -> described(request, entity), context);
    } catch (HttpException | IOException e) {
      result.failed(e);
    }
    return result;
  }

  /**
   * The minimal clients take the host from the request, and send the very object that they are
   * given.
   */
  boolean isMinimal() {
    return client.getClass().getName().contains(".Minimal");
  }

  Future<Object> execute(
      AsyncRequestProducer request,
      AsyncResponseConsumer<Object> response,
      FutureCallback<Object> callback) {
    return client.execute(host, request, response, pushHandlers, context, callback);
  }

  @Override
  public void completed(Object value) {
    result.completed(value);
  }

  @Override
  public void failed(Exception error) {
    result.failed(error);
  }

  @Override
  public void cancelled() {
    result.cancel();
  }

  private void described(HttpRequest request, @Nullable EntityDetails entity) throws IOException {
    Async5Exchange exchange = admitted(request, entity);
    if (exchange == null || !tryProceed(exchange)) {
      result.setDependency(execute(new Async5Producer(producer, request, entity), consumer, this));
    }
  }

  private boolean tryProceed(Async5Exchange exchange) throws IOException {
    result.setDependency(
        () -> {
          exchange.cancel();
          return true;
        });
    try {
      return exchange.tryProceed();
    } catch (RuntimeException | IOException ofClient) {
      throw ofClient;
    } catch (Exception neverThrownByThisClient) {
      throw new IOException(neverThrownByThisClient);
    }
  }

  /** Gives null where the call is to be left alone. */
  private @Nullable Async5Exchange admitted(HttpRequest request, @Nullable EntityDetails entity) {
    Async5Exchange exchange = null;
    try {
      Target target =
          isWebSocket(request)
              ? null
              : Apache5Factory.targetOf(isMinimal() ? null : host, request, services);
      if (target != null) {
        exchange = new Async5Exchange(target, this, request, entity);
        exchange.admit();
      }
      return exchange;
    } catch (RuntimeException | LinkageError bug) {
      services.errors.report("admitting a call", bug);
      if (exchange != null) {
        exchange.abandon();
      }
      return null;
    }
  }

  private static boolean isWebSocket(HttpRequest request) {
    Header upgrade = request.getFirstHeader("Upgrade");
    return request.getMethod().equals("CONNECT")
        || (upgrade != null && "websocket".equalsIgnoreCase(upgrade.getValue()));
  }
}
