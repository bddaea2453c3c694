package outrigger.http;

import java.util.Arrays;
import java.util.List;
import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** The clients that the agent knows and cannot protect. Each is named when it loads. */
public final class BlindSpots {
  private BlindSpots() {}

  public static List<Library> all() {
    return Arrays.asList(
        new Unhooked("Jetty's HttpClient", "org.eclipse.jetty.client.HttpClient"),
        new Unhooked(
            "AsyncHttpClient",
            "org.asynchttpclient.DefaultAsyncHttpClient",
            "com.ning.http.client.AsyncHttpClient"),
        new Unhooked(
            "Vert.x's HttpClient",
            "io.vertx.core.http.impl.HttpClientImpl",
            "io.vertx.core.http.impl.DefaultHttpClient"),
        new Unhooked(
            "gRPC", "io.grpc.internal.ManagedChannelImpl", "io.grpc.internal.ClientCallImpl"),
        new Unhooked("Reactor Netty before 0.8", "reactor.ipc.netty.http.client.HttpClient"),
        new Unhooked(
            "OkHttp's own HttpURLConnection",
            "com.squareup.okhttp.internal.huc.HttpURLConnectionImpl",
            "okhttp3.internal.huc.HttpURLConnectionImpl"));
  }

  private static final class Unhooked extends Library {
    Unhooked(String name, String... classNames) {
      super(name);
      for (String className : classNames) {
        shownBy(className);
      }
    }

    @Override
    public Adapter newAdapter(Services services) {
      throw new IllegalStateException("nothing of it is woven");
    }
  }
}
