package outrigger.http.apache.linked.v5;

import java.io.IOException;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.nio.AsyncRequestProducer;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.apache.hc.core5.http.nio.RequestChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.http.apache.Async5Hooks.Described;

/** The application's producer, with the request that it has already told. */
class Async5Producer implements AsyncRequestProducer, Described {
  private final AsyncRequestProducer producer;
  private final HttpRequest request;
  private final @Nullable EntityDetails entity;

  Async5Producer(
      AsyncRequestProducer producer, HttpRequest request, @Nullable EntityDetails entity) {
    this.producer = producer;
    this.request = request;
    this.entity = entity;
  }

  @Override
  public final void sendRequest(RequestChannel channel, HttpContext context)
      throws HttpException, IOException {
    channel.sendRequest(request, entity, context);
  }

  @Override
  public final boolean isRepeatable() {
    return producer.isRepeatable();
  }

  @Override
  public final int available() {
    return producer.available();
  }

  @Override
  public void produce(DataStreamChannel channel) throws IOException {
    producer.produce(channel);
  }

  @Override
  public void failed(Exception error) {
    producer.failed(error);
  }

  @Override
  public void releaseResources() {
    producer.releaseResources();
  }
}
