package outrigger.http.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSocketFactory;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.Cookie;
import okhttp3.CookieJar;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Protocol;
import okhttp3.RequestBody;
import okio.BufferedSink;
import okio.Okio;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;
import outrigger.kit.Tls;

/** OkHttp, through what 3.0 to 5 have in common. */
@SuppressWarnings("deprecation")
public final class OkHttpClient extends Natives<okhttp3.OkHttpClient> {
  public OkHttpClient(Clients kind) {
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
  okhttp3.OkHttpClient build(Request options) throws Exception {
    okhttp3.OkHttpClient.Builder builder =
        new okhttp3.OkHttpClient.Builder()
            .readTimeout(options.timeoutMillis, MILLISECONDS)
            .writeTimeout(0, MILLISECONDS)
            .proxy(
                options.proxyPort == 0
                    ? Proxy.NO_PROXY
                    : new Proxy(Proxy.Type.HTTP, proxy(options)));
    if (!options.http2) {
      builder.protocols(Collections.singletonList(Protocol.HTTP_1_1));
    }
    if (trusts(options) && kind == Clients.OKHTTP_3_0) {
      builder
          .getClass()
          .getMethod("sslSocketFactory", SSLSocketFactory.class)
          .invoke(builder, Tls.CONTEXT.getSocketFactory());
    } else if (trusts(options)) {
      builder.sslSocketFactory(Tls.CONTEXT.getSocketFactory(), Tls.trustManager());
    }
    if (options.logsIn) {
      builder.cookieJar(new Jar());
      builder.authenticator(
          (route, challenge) ->
              challenge
                  .request()
                  .newBuilder()
                  .header("Authorization", Credentials.basic(USER, PASSWORD))
                  .build());
    }
    return builder.build();
  }

  @Override
  void dispose(okhttp3.OkHttpClient client) {
    client.dispatcher().executorService().shutdown();
    client.connectionPool().evictAll();
  }

  /** Gives the response or the failure that the callback gets. */
  public static CompletableFuture<okhttp3.Response> enqueue(Call call) {
    CompletableFuture<okhttp3.Response> result = new CompletableFuture<>();
    call.enqueue(
        new Callback() {
          @Override
          public void onFailure(Call failed, IOException error) {
            result.completeExceptionally(error);
          }

          @Override
          public void onResponse(Call answered, okhttp3.Response response) {
            result.complete(response);
          }
        });
    return result;
  }

  private Call callOf(Request request) {
    okhttp3.Request built =
        new okhttp3.Request.Builder()
            .url(request.url)
            .method(request.method, body(request))
            .header("X-Mine", "1")
            .build();
    Call call = clientFor(request).newCall(built);
    request.cancel = call::cancel;
    return call;
  }

  private static Response responseOf(Call call, okhttp3.Response response) {
    return new Response(
        response.code(), response::header, response.body()::byteStream, call::cancel);
  }

  private static RequestBody body(Request request) {
    if (request.body == null || !request.streamed) {
      return request.body == null ? null : RequestBody.create((MediaType) null, bytes(request));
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

  private static final class Jar implements CookieJar {
    private volatile List<Cookie> cookies = Collections.emptyList();

    @Override
    public void saveFromResponse(HttpUrl url, List<Cookie> set) {
      cookies = set;
    }

    @Override
    public List<Cookie> loadForRequest(HttpUrl url) {
      return cookies;
    }
  }
}
