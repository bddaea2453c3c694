package outrigger.http.apache.linked.v4;

import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.RequestLine;
import org.apache.http.client.HttpClient;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache.ExchangeFactory;
import outrigger.support.NamedField;

/** Describes a request of this copy of Apache HttpClient 4. It must link against 4.0. */
public final class Apache4Factory implements ExchangeFactory {
  private static final NamedField DIRECTORS_RETRY_HANDLER = new NamedField("retryHandler");

  @Override
  public @Nullable Interception begin(
      Object client, @Nullable Object[] arguments, Services services) {
    HttpRequest request = (HttpRequest) arguments[1];
    if (request == null) {
      return null; // the client will complain
    }
    boolean directed = DIRECTORS_RETRY_HANDLER.existsIn(client);
    HttpHost host = (HttpHost) arguments[0];
    if (host == null) {
      host = defaultHost(request, directed ? (HttpClient) client : null);
    }
    if (host == null) {
      return null;
    }
    RequestLine line = request.getRequestLine();
    String path = ExchangeFactory.pathOf(line.getUri());
    Address address = Address.http(host.getSchemeName(), host.getHostName(), host.getPort(), path);
    Target target = Target.of(address, line.getMethod(), services);
    if (target == null) {
      return null;
    }
    HttpContext context = (HttpContext) arguments[2];
    return directed
        ? DirectorExchange.of(target, request, context)
        : ChainExchange.of(target, request, context);
  }

  @SuppressWarnings("deprecation") // the client still honours it
  private static @Nullable HttpHost defaultHost(HttpRequest request, @Nullable HttpClient client) {
    Object host = request.getParams().getParameter("http.default-host");
    return (HttpHost)
        (host != null || client == null
            ? host
            : client.getParams().getParameter("http.default-host"));
  }
}
