package outrigger.http.apache.linked.v3;

import org.apache.commons.httpclient.HostConfiguration;
import org.apache.commons.httpclient.HttpClient;
import org.apache.commons.httpclient.HttpMethodBase;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache.ExchangeFactory;

/** Describes a request of this copy of Commons HttpClient. */
public final class Apache3Factory implements ExchangeFactory {
  @Override
  @SuppressWarnings("deprecation") // the other way to the method's host parses its URI again
  public @Nullable Interception begin(
      Object client, @Nullable Object[] arguments, Services services) {
    if (!(arguments[1] instanceof HttpMethodBase)) {
      return null;
    }
    HttpMethodBase method = (HttpMethodBase) arguments[1];
    HostConfiguration given = (HostConfiguration) arguments[0];
    HostConfiguration host = method.getHostConfiguration();
    if (host.getHost() == null) {
      host = given != null ? given : ((HttpClient) client).getHostConfiguration();
    }
    if (host.getHost() == null) {
      return null; // the client will complain
    }
    Address address =
        Address.http(
            host.getProtocol().getScheme(), host.getHost(), host.getPort(), method.getPath());
    Target target = Target.of(address, method.getName(), services);
    return target == null ? null : new Apache3Exchange(target, method, given);
  }
}
