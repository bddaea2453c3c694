package outrigger.http.reactor.linked;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import outrigger.http.PushedBody;
import reactor.core.CoreSubscriber;
import reactor.util.context.Context;

/**
 * Stands between a response's body and its subscriber. The client releases the parts that are
 * dropped.
 */
final class ReactorBody implements CoreSubscriber<Object>, Subscription {
  private final CoreSubscriber<? super Object> actual;
  private final PushedBody body;
  private volatile @Nullable Subscription subscription;

  ReactorBody(CoreSubscriber<? super Object> actual, PushedBody body) {
    this.actual = actual;
    this.body = body;
  }

  /** Has the client release the parts that it still holds. */
  void drain() {
    Subscription ofClient = subscription;
    if (ofClient != null) {
      ofClient.request(Long.MAX_VALUE);
    }
  }

  void breakOff(Throwable cause) {
    actual.onError(cause);
  }

  @Override
  public Context currentContext() {
    return actual.currentContext();
  }

  @Override
  public void onSubscribe(Subscription ofClient) {
    subscription = ofClient;
    actual.onSubscribe(this);
  }

  @Override
  public void onNext(Object part) {
    if (body.beginPart()) {
      try {
        actual.onNext(part);
      } finally {
        body.endPart();
      }
    }
  }

  @Override
  public void onError(Throwable error) {
    if (body.end(false)) {
      actual.onError(error);
    }
  }

  @Override
  public void onComplete() {
    if (body.end(true)) {
      actual.onComplete();
    }
  }

  @Override
  public void request(long parts) {
    body.request(parts);
    requireNonNull(subscription).request(parts);
  }

  @Override
  public void cancel() {
    body.release();
    requireNonNull(subscription).cancel();
  }
}
