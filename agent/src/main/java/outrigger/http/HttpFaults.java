package outrigger.http;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.FaultSettings;
import outrigger.config.schema.FaultKind;
import outrigger.engine.fault.Injector;
import outrigger.support.Marks;
import outrigger.support.Reflection;

/** What faults mean for an HTTP call, on any client. */
final class HttpFaults {
  /** The headers by which servers know a request that they have had before. */
  private static final List<String> KEYS =
      Arrays.asList(
          "Idempotency-Key", "X-Idempotency-Key", "Repeatability-Request-ID", "PayPal-Request-Id");

  final Injector injector;

  /** What this attempt is to find on its connection, in place of sending its request. */
  @Nullable MadeResponse onConnection;

  private final Exchange exchange;

  /** Whether a call around this one has had the faults that come before any network. */
  private final boolean isLowerLayer;

  HttpFaults(Injector injector, Exchange exchange, boolean isLowerLayer) {
    this.injector = injector;
    this.exchange = exchange;
    this.isLowerLayer = isLowerLayer;
    if (isLowerLayer) {
      injector.describe(exchange.request());
    } else {
      injector.begin(exchange.request());
    }
  }

  /** The error with which the attempt fails before it connects, if it does. */
  @Nullable IOException refusal() {
    if (isLowerLayer) {
      return null;
    }
    if (injector.fire(FaultKind.UNKNOWN_HOST) != null) {
      return exchange.unreachable(new UnknownHostException(exchange.address().host()));
    }
    return injector.fire(FaultKind.REFUSE) == null
        ? null
        : exchange.unreachable(new ConnectException("Connection refused"));
  }

  /** What the attempt gets in the dependency's place, if anything. It then counts as sent. */
  @Nullable MadeResponse answer() {
    FaultSettings fault = isLowerLayer ? null : injector.fire(FaultKind.STATUS);
    onConnection =
        fault != null && fault.connects && exchange.answersOnConnection()
            ? new MadeResponse(fault.response, exchange.method())
            : null;
    if (fault == null || onConnection != null) {
      return null;
    }
    exchange.countSend(true);
    exchange.sends.answered(fault.response.status);
    return new MadeResponse(fault.response, exchange.method());
  }

  /** The dependency has answered. Gives the error that the client is to meet instead, if any. */
  @Nullable IOException lostReply() {
    String write =
        HttpOutcomes.isRepeatedAsNew(exchange.method())
            ? Marks.write(exchange.address().path().hashCode(), idempotencyKey())
            : null;
    return injector.losesReply(write) ? reset() : null;
  }

  static IOException reset() {
    return new SocketException("Connection reset");
  }

  private @Nullable Object idempotencyKey() {
    for (String name : KEYS) {
      Object key = Reflection.get(() -> exchange.requestHeader(name));
      if (key != null) {
        return key;
      }
    }
    return null;
  }
}
