package outrigger.http.apache;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;
import outrigger.http.Exchange;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/**
 * An {@code HttpRequestRetryStrategy} of Apache 5 that says no where the agent's retry covers the
 * request, or it may be sent only once. It is a proxy because later versions have added methods,
 * which must reach the strategy.
 */
public final class ResendVeto implements InvocationHandler {
  private static final NamedField STRATEGY = new NamedField("retryStrategy");
  private static final NamedMethod STATUS = new NamedMethod("getCode");

  private final Object strategy;
  private final Exchange exchange;

  private ResendVeto(Object strategy, Exchange exchange) {
    this.strategy = strategy;
    this.exchange = exchange;
  }

  /** The strategy of that retry step with the veto added, or null where it needs none or has it. */
  public static <T> @Nullable T of(Object retryStep, Class<T> type, Exchange exchange)
      throws IllegalAccessException {
    Object strategy = STRATEGY.require(retryStep);
    boolean has =
        strategy instanceof Proxy && Proxy.getInvocationHandler(strategy) instanceof ResendVeto;
    if (has || !exchange.mayStopResends() || !type.isInstance(strategy)) {
      return null;
    }
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new ResendVeto(strategy, exchange)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("retryRequest") && replaces(arguments)) {
      return false;
    }
    try {
      return Reflection.forward(method, strategy, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private boolean replaces(Object[] arguments) throws ReflectiveOperationException {
    return arguments[1] instanceof IOException
        ? exchange.stopsResend()
        : exchange.stopsResendAfter((Integer) STATUS.require(arguments[0]));
  }
}
