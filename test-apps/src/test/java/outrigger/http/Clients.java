package outrigger.http;

import static outrigger.http.Trait.ASYNC;
import static outrigger.http.Trait.EAGER;
import static outrigger.http.Trait.HTTP2;
import static outrigger.http.Trait.MINIMAL;
import static outrigger.http.Trait.MULTIPLEXED;
import static outrigger.http.Trait.ONLY_HTTP2;
import static outrigger.http.Trait.POOLED;
import static outrigger.http.Trait.RECOVERS;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import outrigger.kit.Versions;

/** Every client that the contract applies to. A new one is one more constant. */
public enum Clients {
  URL_CONNECTION("UrlConnection", null, RECOVERS),
  JDK("Jdk", null, RECOVERS, HTTP2, MULTIPLEXED),
  JDK_ASYNC("Jdk", null, ASYNC, RECOVERS, HTTP2, MULTIPLEXED),
  APACHE_3("Apache3", null, POOLED, RECOVERS),
  APACHE_4_0("Apache4Default", "httpclient-4.0", POOLED, RECOVERS),
  APACHE_4_1("Apache4Default", "httpclient-4.1", POOLED, RECOVERS),
  APACHE_4_2("Apache4Default", "httpclient-4.2", POOLED, RECOVERS),
  APACHE_4_3("Apache4", "httpclient-4.3", POOLED, RECOVERS),
  APACHE_4_4("Apache4", "httpclient-4.4", POOLED, RECOVERS),
  APACHE_4_5_6("Apache4", "httpclient-4.5.6", POOLED, RECOVERS),
  APACHE_4_5("Apache4", null, POOLED, RECOVERS),
  APACHE_4_5_DEFAULT("Apache4Default", null, POOLED, RECOVERS),
  APACHE_4_5_MINIMAL("Apache4", null, POOLED, MINIMAL),
  APACHE_4_5_SHADED("Apache4", Clients.SHADED, POOLED, RECOVERS),
  APACHE_5_0("Apache5", "httpclient-5.0", POOLED, RECOVERS),
  APACHE_5("Apache5", null, POOLED, RECOVERS),
  APACHE_5_MINIMAL("Apache5", null, POOLED, MINIMAL),
  APACHE_5_SHADED("Apache5", Clients.SHADED, POOLED, RECOVERS),
  ASYNC_4_0("Async4", "httpasyncclient-4.0", ASYNC, EAGER, POOLED),
  ASYNC_4_1("Async4", null, ASYNC, EAGER, POOLED),
  ASYNC_4_1_MINIMAL("Async4", null, ASYNC, EAGER, POOLED, MINIMAL),
  ASYNC_5_0("Async5", "httpclient-5.0", ASYNC, EAGER, POOLED, HTTP2),
  ASYNC_5_0_H2("Async5", "httpclient-5.0", ASYNC, EAGER, HTTP2, ONLY_HTTP2, MULTIPLEXED),
  ASYNC_5("Async5", null, ASYNC, EAGER, POOLED, HTTP2),
  ASYNC_5_H2("Async5", null, ASYNC, EAGER, HTTP2, ONLY_HTTP2, MULTIPLEXED),
  ASYNC_5_SHARING("Async5", null, ASYNC, EAGER, HTTP2, ONLY_HTTP2, MULTIPLEXED, POOLED),
  ASYNC_5_MINIMAL("Async5", null, ASYNC, EAGER, POOLED, MINIMAL),
  ASYNC_5_MINIMAL_H2("Async5", null, ASYNC, EAGER, MINIMAL, HTTP2, ONLY_HTTP2, MULTIPLEXED),
  ASYNC_5_SHADED("Async5", Clients.SHADED, ASYNC, EAGER, POOLED, HTTP2),
  OKHTTP_2("OkHttp2", null, RECOVERS),
  OKHTTP_2_ENQUEUE("OkHttp2", null, ASYNC, RECOVERS),
  OKHTTP_3_0("OkHttp", "okhttp-3.0", RECOVERS),
  OKHTTP_3_8_ENQUEUE("OkHttp", "okhttp-3.8", ASYNC, RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_3_12_ENQUEUE("OkHttp", "okhttp-3.12", ASYNC, RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_3_13("OkHttp", "okhttp-3.13", RECOVERS),
  OKHTTP_3_14_ENQUEUE("OkHttp", "okhttp-3.14", ASYNC, RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_4_0("OkHttp", "okhttp-4.0", RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_4_12_ENQUEUE("OkHttp", "okhttp-4.12", ASYNC, RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_5("OkHttp", null, RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_5_ENQUEUE("OkHttp", null, ASYNC, RECOVERS, HTTP2, MULTIPLEXED),
  OKHTTP_5_SHADED("OkHttp", Clients.SHADED, RECOVERS, HTTP2, MULTIPLEXED),
  REACTOR_0_9("Reactor", "reactor-netty-0.9", ASYNC, POOLED),
  REACTOR_1_0("Reactor", "reactor-netty-1.0", ASYNC, POOLED, HTTP2, MULTIPLEXED),
  REACTOR("Reactor", null, ASYNC, POOLED, HTTP2, MULTIPLEXED);

  interface Loading {
    Class<?> load(String name) throws ClassNotFoundException;
  }

  private static final String SHADED = "shaded";
  private static final String IN = "outrigger.http.clients.";
  private static final String[] OWN_PACKAGES = {
    IN, "org.apache.http.", "org.apache.hc.", "okhttp3.", "okio.", "reactor.", "io.netty."
  };

  private final String className;
  private final String version;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  Clients(String client, String version, Trait... traits) {
    className = IN + client + "Client";
    this.version = version;
    Collections.addAll(this.traits, traits);
  }

  static Stream<Clients> all() {
    return Stream.of(values())
        .filter(kind -> Versions.runs(kind.name(), !kind.isCurrent(), kind.isJdk() ? 11 : 8));
  }

  static Stream<Clients> http1() {
    return all().filter(kind -> !kind.is(ONLY_HTTP2));
  }

  /** OkHttp before 3.14.8 finds no ALPN in Java 8, and neither does Apache's 5.0. */
  static Stream<Clients> http2() {
    return all().filter(kind -> kind.is(HTTP2) && (Versions.java() > 8 || kind.isCurrent()));
  }

  static Stream<Clients> pooled() {
    return http1().filter(kind -> kind.is(POOLED));
  }

  static Stream<Clients> async() {
    return http1().filter(kind -> kind.is(ASYNC));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  boolean isCurrent() {
    return version == null;
  }

  boolean isJdk() {
    return name().startsWith("JDK");
  }

  boolean abortsOnCancel() {
    return !isJdk() || Versions.java() >= 16;
  }

  boolean isOkHttp() {
    return name().startsWith("OKHTTP");
  }

  boolean isReactor() {
    return name().startsWith("REACTOR");
  }

  /** The exception that the client's users know for a timeout. */
  Class<? extends IOException> timeout() throws ClassNotFoundException {
    return isJdk()
        ? Class.forName("java.net.http.HttpTimeoutException").asSubclass(IOException.class)
        : SocketTimeoutException.class;
  }

  Client create() throws ReflectiveOperationException {
    return createWith(loader()::loadClass);
  }

  Client createWith(Loading host) throws ReflectiveOperationException {
    return (Client) host.load(className).getConstructor(Clients.class).newInstance(this);
  }

  private ClassLoader loader() {
    if (version == null) {
      return Clients.class.getClassLoader();
    }
    return version.equals(SHADED) ? Shaded.LOADER : Versions.loader(version, OWN_PACKAGES);
  }
}
