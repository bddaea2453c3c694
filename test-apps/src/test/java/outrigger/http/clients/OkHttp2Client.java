package outrigger.http.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.squareup.okhttp.Authenticator;
import com.squareup.okhttp.Call;
import com.squareup.okhttp.Callback;
import com.squareup.okhttp.ConnectionPool;
import com.squareup.okhttp.Credentials;
import com.squareup.okhttp.MediaType;
import com.squareup.okhttp.RequestBody;
import java.io.IOException;
import java.io.InputStream;
import java.net.CookieManager;
import java.net.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import okio.BufferedSink;
import okio.Okio;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;

/** OkHttp 2.7. */
public final class OkHttp2Client extends Natives<com.squareup.okhttp.OkHttpClient> {
  public OkHttp2Client(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    if (kind.is(Trait.ASYNC)) {
      return await(start(request));
    }
    Call call = callOf(request);
    return responseOf(call, call.execute());
  }

  @Override
  public Future<Response> start(Request request) {
    Call call = callOf(request);
    return enqueue(call).thenApply(response -> responseOf(call, response));
  }

  @Override
  com.squareup.okhttp.OkHttpClient build(Request options) throws Exception {
    com.squareup.okhttp.OkHttpClient client = new com.squareup.okhttp.OkHttpClient();
    client.setReadTimeout(options.timeoutMillis, MILLISECONDS);
    client.setWriteTimeout(0, MILLISECONDS);
    client.setProxy(
        options.proxyPort == 0 ? Proxy.NO_PROXY : new Proxy(Proxy.Type.HTTP, proxy(options)));
    client.setSslSocketFactory(tls(options).getSocketFactory());
    client.setConnectionPool(new ConnectionPool(5, 60_000));
    if (options.logsIn) {
      client.setCookieHandler(new CookieManager()).setAuthenticator(new Login());
    }
    return client;
  }

  @Override
  void dispose(com.squareup.okhttp.OkHttpClient client) {
    client.getDispatcher().getExecutorService().shutdown();
    client.getConnectionPool().evictAll();
  }

  private static CompletableFuture<com.squareup.okhttp.Response> enqueue(Call call) {
    CompletableFuture<com.squareup.okhttp.Response> result = new CompletableFuture<>();
    call.enqueue(
        new Callback() {
          @Override
          public void onFailure(com.squareup.okhttp.Request failed, IOException error) {
            result.completeExceptionally(error);
          }

          @Override
          public void onResponse(com.squareup.okhttp.Response response) {
            result.complete(response);
          }
        });
    return result;
  }

  private Call callOf(Request request) {
    com.squareup.okhttp.Request built =
        new com.squareup.okhttp.Request.Builder()
            .url(request.url)
            .method(request.method, body(request))
            .header("X-Mine", "1")
            .build();
    Call call = clientFor(request).newCall(built);
    request.cancel = call::cancel;
    return call;
  }

  private static Response responseOf(Call call, com.squareup.okhttp.Response response) {
    return new Response(
        response.code(), response::header, response.body()::byteStream, call::cancel);
  }

  private static RequestBody body(Request request) {
    if (request.body == null || !request.streamed) {
      return request.body == null ? null : RequestBody.create(null, bytes(request));
    }
    InputStream once = stream(request);
    return new RequestBody() {
      @Override
      public MediaType contentType() {
        return null;
      }

      @Override
      public void writeTo(BufferedSink sink) throws IOException {
        sink.writeAll(Okio.source(once));
      }
    };
  }

  private static final class Login implements Authenticator {
    @Override
    public com.squareup.okhttp.Request authenticate(
        Proxy proxy, com.squareup.okhttp.Response challenge) {
      return challenge
          .request()
          .newBuilder()
          .header("Authorization", Credentials.basic(USER, PASSWORD))
          .build();
    }

    @Override
    public com.squareup.okhttp.Request authenticateProxy(
        Proxy proxy, com.squareup.okhttp.Response challenge) {
      return null;
    }
  }
}
