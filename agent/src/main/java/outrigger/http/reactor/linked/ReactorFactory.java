package outrigger.http.reactor.linked;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.reactor.ReactorHooks.ExchangeFactory;
import outrigger.support.Modules;
import outrigger.support.NamedField;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/**
 * Describes a request of this copy of Reactor Netty, by the client's own reading of its settings.
 */
public final class ReactorFactory implements ExchangeFactory {
  private static final NamedField SETTINGS = new NamedField("config", "configuration");
  private static final NamedField BOOTSTRAP = new NamedField("bootstrap");
  private static final NamedField TLS = new NamedField("sslProvider");
  private static final NamedField PROXY = new NamedField("proxyProvider");
  private static final NamedField WEB_SOCKET =
      new NamedField("websocketClientSpec", "websocketProtocols");
  private static final NamedField METHOD = new NamedField("method");
  private static final NamedField ENDPOINT = new NamedField("toURI", "activeURI");
  private static final NamedField SCHEME = new NamedField("scheme");
  private static final NamedField HOST = new NamedField("host");
  private static final NamedField PORT = new NamedField("port");
  private static final NamedField PATH = new NamedField("pathAndQuery");

  private final Constructor<?> newHandler;

  public ReactorFactory() throws ClassNotFoundException {
    Class<?> handler =
        Class.forName("reactor.netty.http.client.HttpClientConnect$HttpClientHandler");
    newHandler = Modules.accessible(handler.getDeclaredConstructors()[0]);
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable Interception begin(Object connect, Object subscriber, Services services)
      throws ReflectiveOperationException {
    Object handler = handlerOf(connect);
    if (handler == null || WEB_SOCKET.read(handler) != null) {
      return null;
    }
    Object endpoint = ENDPOINT.require(handler);
    Address address =
        Address.http(
            (String) SCHEME.require(endpoint),
            (String) HOST.require(endpoint),
            (int) PORT.readNumber(endpoint),
            (String) PATH.read(endpoint));
    Target target = Target.of(address, METHOD.require(handler).toString(), services);
    return target == null
        ? null
        : new ReactorExchange(
                target, (Mono<Connection>) connect, (CoreSubscriber<Connection>) subscriber)
            .takeOver();
  }

  private @Nullable Object handlerOf(Object connect) throws ReflectiveOperationException {
    Object settings = SETTINGS.require(connect);
    try {
      if (newHandler.getParameterCount() == 1) {
        return newHandler.newInstance(settings);
      }
      Object address =
          ((io.netty.bootstrap.Bootstrap) BOOTSTRAP.require(connect)).config().remoteAddress();
      return newHandler.newInstance(settings, address, TLS.read(connect), PROXY.read(connect));
    } catch (InvocationTargetException badUri) {
      return null; // the client will complain
    }
  }
}
