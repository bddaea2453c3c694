package outrigger.http.apache4.linked;

import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.RequestLine;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache4.Apache4Events;
import outrigger.http.apache4.Leases;

/** Describes a request of this copy of the library. */
public final class ExchangeFactory implements Apache4Events.Factory {
  @Override
  public @Nullable Interception begin(
      @Nullable Object host, @Nullable Object request, Services services, Leases leases) {
    if (request == null) {
      return null; // the client will complain
    }
    HttpRequest httpRequest = (HttpRequest) request;
    HttpHost httpHost = host != null ? (HttpHost) host : defaultHost(httpRequest);
    if (httpHost == null) {
      return null;
    }
    RequestLine line = httpRequest.getRequestLine();
    Address address =
        Address.http(
            httpHost.getSchemeName(),
            httpHost.getHostName(),
            httpHost.getPort(),
            path(line.getUri()));
    Target target = Target.of(address, line.getMethod(), services);
    return target == null
        ? null
        : new Apache4Exchange(target, httpRequest, line.getMethod(), leases);
  }

  @SuppressWarnings("deprecation") // the client still honours it
  private static @Nullable HttpHost defaultHost(HttpRequest request) {
    return (HttpHost) request.getParams().getParameter("http.default-host");
  }

  /** A request line holds a path or a whole URL. */
  private static String path(String uri) {
    int scheme = uri.startsWith("/") ? -1 : uri.indexOf("://");
    if (scheme < 0) {
      return uri;
    }
    int start = scheme + "://".length();
    while (start < uri.length() && "/?#".indexOf(uri.charAt(start)) < 0) {
      start++;
    }
    return uri.substring(start);
  }
}
