package outrigger.http.reactor.linked;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufHolder;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import outrigger.http.Feed;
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
  private final @Nullable Feed feed;
  private volatile @Nullable Subscription subscription;

  ReactorBody(CoreSubscriber<? super Object> actual, PushedBody body, @Nullable Feed feed) {
    this.feed = feed;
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

  void push(Object part) {
    actual.onNext(part);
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
    refill();
  }

  @Override
  public void onNext(Object part) {
    if (feed != null) {
      feed.add(
          (part instanceof ByteBufHolder ? ((ByteBufHolder) part).content() : (ByteBuf) part)
              .nioBuffer());
      refill();
    } else if (body.beginPart()) {
      try {
        actual.onNext(part);
      } finally {
        body.endPart();
      }
    }
  }

  @Override
  public void onError(Throwable error) {
    end(false, () -> actual.onError(error));
  }

  @Override
  public void onComplete() {
    end(true, actual::onComplete);
  }

  @Override
  public void request(long parts) {
    body.request(parts);
    if (feed == null) {
      requireNonNull(subscription).request(parts);
    }
  }

  @Override
  public void cancel() {
    body.release();
    requireNonNull(subscription).cancel();
  }

  private void refill() {
    if (feed != null) {
      feed.whenHungry(() -> requireNonNull(subscription).request(1));
    }
  }

  private void end(boolean whole, Runnable tell) {
    Runnable ending =
        () -> {
          if (body.end(whole)) {
            tell.run();
          }
        };
    if (feed == null) {
      ending.run();
    } else {
      feed.add(ending::run);
    }
  }
}
