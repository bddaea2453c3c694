package outrigger.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.apache.hc.client5.http.async.methods.AbstractBinResponseConsumer;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.apache.http.HttpResponse;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.nio.IOControl;
import org.apache.http.nio.client.methods.AsyncByteConsumer;
import org.apache.http.nio.client.methods.HttpAsyncMethods;
import org.apache.http.protocol.HttpContext;

/** A GET through each asynchronous client, whose body is counted as it comes. */
final class AsyncGets {
  private AsyncGets() {}

  static Callable<Long> jdk(URI address) {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    HttpRequest request = HttpRequest.newBuilder(address).build();
    return () ->
        client
            .sendAsync(request, BodyHandlers.fromSubscriber(new JdkCounter(), done -> done.total))
            .get()
            .body();
  }

  static Callable<Long> apache4(URI address) {
    var client = HttpAsyncClients.createDefault();
    client.start();
    return () ->
        client.execute(HttpAsyncMethods.createGet(address), new Apache4Counter(), null).get();
  }

  static Callable<Long> apache5(URI address) {
    var client = org.apache.hc.client5.http.impl.async.HttpAsyncClients.createDefault();
    client.start();
    return () ->
        client.execute(new BasicRequestProducer("GET", address), new Apache5Counter(), null).get();
  }

  static Callable<Long> okHttp5(URI address) {
    OkHttpClient client = new OkHttpClient();
    Request request = new Request.Builder().url(address.toString()).build();
    return () -> {
      OkHttpCounter counter = new OkHttpCounter();
      client.newCall(request).enqueue(counter);
      return counter.total.get();
    };
  }

  static Callable<Long> reactor(URI address) {
    var get = reactor.netty.http.client.HttpClient.create().get().uri(address);
    return () ->
        get.responseContent().reduce(0L, (total, part) -> total + part.readableBytes()).block();
  }

  private static final class JdkCounter implements Flow.Subscriber<List<ByteBuffer>> {
    long total;

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> parts) {
      parts.forEach(part -> total += part.remaining());
    }

    @Override
    public void onError(Throwable error) {}

    @Override
    public void onComplete() {}
  }

  private static final class Apache4Counter extends AsyncByteConsumer<Long> {
    private long total;

    @Override
    protected void onResponseReceived(HttpResponse head) {}

    @Override
    protected void onByteReceived(ByteBuffer part, IOControl control) {
      total += part.remaining();
    }

    @Override
    protected Long buildResult(HttpContext context) {
      return total;
    }
  }

  private static final class Apache5Counter extends AbstractBinResponseConsumer<Long> {
    private long total;

    @Override
    protected void start(org.apache.hc.core5.http.HttpResponse head, ContentType type) {}

    @Override
    protected int capacityIncrement() {
      return Integer.MAX_VALUE;
    }

    @Override
    protected void data(ByteBuffer part, boolean last) {
      total += part.remaining();
    }

    @Override
    protected Long buildResult() {
      return total;
    }

    @Override
    public void releaseResources() {}
  }

  private static final class OkHttpCounter implements Callback {
    final CompletableFuture<Long> total = new CompletableFuture<>();

    @Override
    public void onResponse(Call call, Response response) throws IOException {
      total.complete(BlockingGets.drain(response.body().byteStream()));
    }

    @Override
    public void onFailure(Call call, IOException error) {
      total.completeExceptionally(error);
    }
  }
}
