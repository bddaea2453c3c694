package outrigger.http.apache.linked.v3;

import org.apache.commons.httpclient.Header;
import org.apache.commons.httpclient.HostConfiguration;
import org.apache.commons.httpclient.HttpMethodBase;
import org.jspecify.annotations.Nullable;
import outrigger.support.NamedField;

/** What the client changes in a request as it sends it and follows redirects. */
final class MethodSnapshot {
  private static final NamedField HOST_OF_METHOD = new NamedField("httphost");
  private static final NamedField HOST = new NamedField("host");

  private final HttpMethodBase method;
  private final @Nullable HostConfiguration configuration;
  private final @Nullable Object host;
  private final @Nullable Object configuredHost;
  private final String path;
  private final @Nullable String query;
  private final Header[] headers;

  MethodSnapshot(HttpMethodBase method, @Nullable HostConfiguration configuration)
      throws IllegalAccessException {
    this.method = method;
    this.configuration = configuration;
    host = HOST_OF_METHOD.read(method);
    configuredHost = configuration == null ? null : HOST.read(configuration);
    path = method.getPath();
    query = method.getQueryString();
    headers = method.getRequestHeaders();
  }

  void restore() throws IllegalAccessException {
    HOST_OF_METHOD.write(method, host);
    if (configuration != null) {
      HOST.write(configuration, configuredHost);
    }
    method.setPath(path);
    method.setQueryString(query);
    for (Header header : method.getRequestHeaders()) {
      method.removeRequestHeader(header);
    }
    for (Header header : headers) {
      method.addRequestHeader(header);
    }
    method.getHostAuthState().invalidate();
    method.getProxyAuthState().invalidate();
  }
}
