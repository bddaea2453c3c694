package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ConnectException;
import org.apache.hc.client5.http.HttpHostConnectException;
import org.apache.hc.core5.concurrent.CancellableDependency;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpMessage;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache.ExchangeFactory;

/** Describes a request of this copy of Apache HttpClient 5. */
public final class Apache5Factory implements ExchangeFactory {
  @Override
  public @Nullable Interception begin(
      Object client, @Nullable Object[] arguments, Services services) {
    ClassicHttpRequest request = (ClassicHttpRequest) arguments[1];
    if (request instanceof CancellableDependency
        && ((CancellableDependency) request).isCancelled()) {
      return null; // the client will refuse it
    }
    Target target = request == null ? null : targetOf((HttpHost) arguments[0], request, services);
    return target == null ? null : new Apache5Exchange(target, requireNonNull(request));
  }

  /** Gives null where the call is to be left alone. */
  static @Nullable Target targetOf(
      @Nullable HttpHost host, HttpRequest request, Services services) {
    URIAuthority authority = request.getAuthority();
    String path = request.getPath();
    Address address;
    if (host != null) {
      address = Address.http(host.getSchemeName(), host.getHostName(), host.getPort(), path);
    } else if (authority != null && request.getScheme() != null) {
      address =
          Address.http(request.getScheme(), authority.getHostName(), authority.getPort(), path);
    } else {
      return null; // the client will complain
    }
    return Target.of(address, request.getMethod(), services);
  }

  static @Nullable String valueOf(HttpMessage message, String name) {
    Header header = message.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  static IOException unreachable(IOException cause, Address address) {
    return cause instanceof ConnectException
        ? new HttpHostConnectException(
            "Connect to " + address.origin() + " failed: " + cause.getMessage())
        : cause;
  }
}
