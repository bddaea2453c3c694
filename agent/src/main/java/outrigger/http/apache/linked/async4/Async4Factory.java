package outrigger.http.apache.linked.async4;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.http.HttpException;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.nio.client.HttpAsyncClient;
import org.apache.http.nio.protocol.HttpAsyncRequestProducer;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache.ExchangeFactory;

/** Describes a request of this copy of HttpAsyncClient. */
public final class Async4Factory implements ExchangeFactory {
  @Override
  public @Nullable Interception begin(
      Object client, @Nullable Object[] arguments, Services services) {
    HttpAsyncRequestProducer producer = (HttpAsyncRequestProducer) arguments[0];
    HttpHost host = producer == null || arguments[1] == null ? null : producer.getTarget();
    HttpRequest request = host == null ? null : requestOf(requireNonNull(producer));
    if (host == null || request == null) {
      return null; // the client asks again, and complains
    }
    String path = ExchangeFactory.pathOf(request.getRequestLine().getUri());
    Address address = Address.http(host.getSchemeName(), host.getHostName(), host.getPort(), path);
    Target target = Target.of(address, request.getRequestLine().getMethod(), services);
    return target == null
        ? null
        : new Async4Exchange(target, (HttpAsyncClient) client, host, request, arguments).takeOver();
  }

  private static @Nullable HttpRequest requestOf(HttpAsyncRequestProducer producer) {
    try {
      return producer.generateRequest();
    } catch (IOException | HttpException | RuntimeException ofApplication) {
      return null;
    }
  }
}
