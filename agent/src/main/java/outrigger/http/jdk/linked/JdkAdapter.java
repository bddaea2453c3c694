package outrigger.http.jdk.linked;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Copy;
import outrigger.hook.Interception;
import outrigger.hook.Library;
import outrigger.hook.PerCopy;
import outrigger.hook.Refusal;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.jdk.JdkHooks.Point;
import outrigger.support.FieldPath;
import outrigger.support.Modules;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * Takes calls over. Inside the client, an attempt is known by being the handler of the response.
 */
public final class JdkAdapter implements Adapter {
  private static final NamedField HANDLER = new NamedField("responseHandler");
  private static final FieldPath HANDLER_OF_WRITER =
      new FieldPath("http1Exchange?.exchange.multi.responseHandler");
  private static final NamedField CONNECTION = new NamedField("connection");
  private static final NamedField STATUS = new NamedField("statusCode");
  private static final NamedField HAS_RESENT = new NamedField("retriedOnce", "expiredOnce");
  private static final FieldPath STREAM = new FieldPath("exchange.exchImpl");
  private static final NamedMethod CANCEL = new NamedMethod("cancel", IOException.class);
  private static final NamedField IS_WEB_SOCKET = new NamedField("isWebSocket");

  private final Services services;
  private final PerCopy<Copy> known;

  public JdkAdapter(Library library, Services services) {
    this.services = services;
    known = new PerCopy<>(library, services.weaving, Function.identity());
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    if (point == Point.SEND) {
      return second instanceof JdkAttempt ? null : begin(target, (Object[]) requireNonNull(first));
    }
    if (point == Point.SHUT_DOWN) {
      return Shutdown.of(target).request() ? null : new Answer(null);
    }
    if (point == Point.READ_FAILED) {
      unwrapTimeout(((Throwable) requireNonNull(first)).getCause());
      return null;
    }
    boolean writes = point == Point.WRITE_HTTP1 || point == Point.WRITE_HTTP2;
    Object handler = writes ? HANDLER_OF_WRITER.read(target) : HANDLER.read(target);
    if (handler instanceof JdkAttempt) {
      report((Point) point, (JdkAttempt) handler, target, first);
    }
    return null;
  }

  /**
   * The client spares a hop to another thread for subscribers of its own, so it is shown that one.
   */
  @Override
  public @Nullable Object argument(Enum<?> point, @Nullable Object given) {
    return given instanceof JdkAttempt ? ((JdkAttempt) given).lastSubscriber() : given;
  }

  private @Nullable Interception begin(Object client, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    HttpRequest request = (HttpRequest) arguments[0];
    if (request == null
        || arguments[1] == null
        || isWebSocket(request)
        || known.of(client) == null) {
      return null;
    }
    if (Shutdown.of(client).isRequested()) {
      return new Answer(
          CompletableFuture.failedFuture(new IOException("closed"))); // as the client would
    }
    URI uri = request.uri();
    if (uri == null || uri.getScheme() == null || uri.getHost() == null) {
      return null; // the client will complain
    }
    Address address = Address.http(uri.getScheme(), uri.getHost(), uri.getPort(), uri.getRawPath());
    Target target = Target.of(address, request.method(), services);
    return target == null ? null : new JdkExchange(target, client, arguments).takeOver();
  }

  private static void report(Point point, JdkAttempt attempt, Object self, @Nullable Object first)
      throws ReflectiveOperationException, Refusal {
    if (point == Point.START) {
      attempt.startedAs(self);
    } else if (point == Point.ANSWER) {
      answer(attempt, self, (int) STATUS.readNumber(requireNonNull(first)));
    } else if (point == Point.RESEND) {
      if (attempt.stopsResend()) {
        HAS_RESENT.write(self, true);
      }
    } else {
      try {
        attempt.sending(CONNECTION.require(self));
      } catch (IOException aborted) {
        attempt.abort(); // which gives back the stream that was reserved
        throw new Refusal(aborted);
      }
    }
  }

  /** The client resends after a lost reply only if it has an exception of its own for that. */
  private static void answer(JdkAttempt attempt, Object call, int status)
      throws ReflectiveOperationException, Refusal {
    IOException lost = attempt.lostReply(status);
    if (lost == null) {
      attempt.answered(status);
      return;
    }
    CANCEL.call(requireNonNull(STREAM.read(call)), lost);
    Class<?> expired = Class.forName("jdk.internal.net.http.common.ConnectionExpiredException");
    Throwable cause = new IOException("HTTP/1.1 header parser received no bytes", lost);
    throw new Refusal(
        (Throwable) Modules.accessible(expired.getConstructor(Throwable.class)).newInstance(cause));
  }

  /** The client's stream hides every error behind "closed". */
  private static void unwrapTimeout(@Nullable Throwable cause) throws Refusal {
    if (cause instanceof HttpTimeoutException
        && String.valueOf(cause.getMessage()).startsWith("outrigger:")) {
      throw new Refusal(new HttpTimeoutException(cause.getMessage()));
    }
  }

  private static boolean isWebSocket(HttpRequest request) throws IllegalAccessException {
    return IS_WEB_SOCKET.existsIn(request) && IS_WEB_SOCKET.isSet(request);
  }
}
