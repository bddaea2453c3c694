package outrigger.http.apache.linked.async4;

import java.io.IOException;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.nio.ContentEncoder;
import org.apache.http.nio.IOControl;
import org.apache.http.nio.protocol.HttpAsyncRequestProducer;
import org.apache.http.protocol.HttpContext;

/**
 * The application's request as one attempt's client sees it. Only the whole call may fail or close
 * it.
 */
final class Async4Producer implements HttpAsyncRequestProducer {
  private final Async4Exchange exchange;
  private final Async4Attempt attempt;

  Async4Producer(Async4Exchange exchange, Async4Attempt attempt) {
    this.exchange = exchange;
    this.attempt = attempt;
  }

  @Override
  public HttpHost getTarget() {
    return exchange.host;
  }

  @Override
  public HttpRequest generateRequest() {
    return exchange.request;
  }

  @Override
  public void produceContent(ContentEncoder encoder, IOControl control) throws IOException {
    exchange.upload.produce(attempt, () -> exchange.producer.produceContent(encoder, control));
    if (encoder.isCompleted()) {
      exchange.upload.written(attempt);
    }
  }

  @Override
  public void requestCompleted(HttpContext context) {
    exchange.producer.requestCompleted(context);
  }

  @Override
  public boolean isRepeatable() {
    return exchange.producer.isRepeatable();
  }

  @Override
  public void resetRequest() throws IOException {
    exchange.upload.rewind(attempt, exchange.producer::resetRequest);
  }

  @Override
  public void failed(Exception error) {}

  @Override
  public void close() {}
}
