package outrigger.http.clients;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Optional;
import org.apache.commons.httpclient.HostConfiguration;
import org.apache.commons.httpclient.HttpClient;
import org.apache.commons.httpclient.HttpMethodBase;
import org.apache.commons.httpclient.MultiThreadedHttpConnectionManager;
import org.apache.commons.httpclient.UsernamePasswordCredentials;
import org.apache.commons.httpclient.auth.AuthScope;
import org.apache.commons.httpclient.methods.ByteArrayRequestEntity;
import org.apache.commons.httpclient.methods.DeleteMethod;
import org.apache.commons.httpclient.methods.EntityEnclosingMethod;
import org.apache.commons.httpclient.methods.GetMethod;
import org.apache.commons.httpclient.methods.HeadMethod;
import org.apache.commons.httpclient.methods.InputStreamRequestEntity;
import org.apache.commons.httpclient.methods.PostMethod;
import org.apache.commons.httpclient.methods.PutMethod;
import org.apache.commons.httpclient.params.HttpConnectionParams;
import org.apache.commons.httpclient.protocol.Protocol;
import org.apache.commons.httpclient.protocol.ProtocolSocketFactory;
import org.apache.commons.httpclient.protocol.SSLProtocolSocketFactory;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.kit.Tls;

/** Commons HttpClient 3.1. */
public final class Apache3Client extends Natives<HttpClient> {
  private static final Protocol TRUSTING =
      new Protocol("https", (ProtocolSocketFactory) new Trusting(), 443);

  public Apache3Client(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    URI uri = URI.create(request.url);
    HttpClient client = clientFor(request);
    HostConfiguration host = new HostConfiguration();
    host.setHost(
        uri.getHost(),
        uri.getPort(),
        trusts(request) ? TRUSTING : Protocol.getProtocol(uri.getScheme()));
    if (request.proxyPort != 0) {
      host.setProxy("127.0.0.1", request.proxyPort);
    }
    HttpMethodBase method = method(request);
    method.setPath(uri.getRawPath());
    method.setQueryString(uri.getRawQuery());
    method.setRequestHeader("X-Mine", "1");
    method.getParams().setSoTimeout(request.timeoutMillis);
    request.cancel = method::abort;
    int status = client.executeMethod(host, method);
    InputStream body = method.getResponseBodyAsStream();
    return new Response(
        status,
        name ->
            Optional.ofNullable(method.getResponseHeader(name))
                .map(header -> header.getValue())
                .orElse(null),
        () -> body,
        () -> {
          method.abort();
          method.releaseConnection();
        });
  }

  @Override
  HttpClient build(Request options) {
    HttpClient client = new HttpClient(new MultiThreadedHttpConnectionManager());
    client.getHttpConnectionManager().getParams().setDefaultMaxConnectionsPerHost(POOL_SIZE);
    if (options.logsIn) {
      client
          .getState()
          .setCredentials(AuthScope.ANY, new UsernamePasswordCredentials(USER, PASSWORD));
    }
    return client;
  }

  @Override
  void dispose(HttpClient client) {
    ((MultiThreadedHttpConnectionManager) client.getHttpConnectionManager()).shutdown();
  }

  private static HttpMethodBase method(Request request) {
    if (request.body == null) {
      if (request.method.equals("DELETE")) {
        return new DeleteMethod();
      }
      return request.method.equals("HEAD") ? new HeadMethod() : new GetMethod();
    }
    EntityEnclosingMethod upload =
        request.method.equals("PUT") ? new PutMethod() : new PostMethod();
    upload.setRequestEntity(
        request.streamed
            ? new InputStreamRequestEntity(stream(request), -1)
            : new ByteArrayRequestEntity(bytes(request)));
    return upload;
  }

  private static final class Trusting extends SSLProtocolSocketFactory {
    @Override
    public Socket createSocket(
        String host, int port, InetAddress local, int localPort, HttpConnectionParams params)
        throws IOException {
      return Tls.CONTEXT.getSocketFactory().createSocket(host, port);
    }

    @Override
    public Socket createSocket(Socket tunnel, String host, int port, boolean autoClose)
        throws IOException {
      return Tls.CONTEXT.getSocketFactory().createSocket(tunnel, host, port, autoClose);
    }
  }
}
