package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.io.InterruptedIOException;
import java.nio.channels.CancelledKeyException;
import java.util.concurrent.Future;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.apache.hc.core5.http2.nio.command.PingCommand;
import org.apache.hc.core5.http2.nio.support.BasicPingHandler;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOSession;
import outrigger.http.ConnectionUse;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.Reflection;
import outrigger.support.Workers;

/** A request on a connection of the asynchronous client, which on HTTP/2 it may share. */
final class Async5Stream {
  private static final NamedField HANDLER = new NamedField("exchangeHandler");
  private static final NamedField CHANNEL = new NamedField("outputChannel");
  private static final FieldPath SESSION = new FieldPath("this$0.ioSession");
  private static final NamedField SENT_END = new NamedField("localEndStream");

  final IOSession session;

  private final AsyncClientExchangeHandler handler;
  private final Object channel;

  /** Takes the client's handler of the stream. */
  Async5Stream(Object streamHandler) throws IllegalAccessException {
    handler = (AsyncClientExchangeHandler) HANDLER.require(streamHandler);
    channel = CHANNEL.require(streamHandler);
    session = (IOSession) requireNonNull(SESSION.read(channel));
  }

  boolean isHttp2() {
    return channel instanceof Cancellable;
  }

  /** Failing the handler makes the client discard the connection, unless that is held back. */
  void abort() {
    if (isHttp2()) {
      if (SENT_END.existsIn(channel)) {
        // Older versions reset no stream whose request is complete.
        Reflection.run(() -> SENT_END.write(channel, false));
      }
      unlessClosed(((Cancellable) channel)::cancel);
    }
    handler.failed(new InterruptedIOException("outrigger: the attempt has been aborted"));
  }

  /** The pools cannot be told to retire a connection, so it is closed if it answers no ping. */
  void closeIfDead(Workers workers) {
    Future<?> closing =
        workers.schedule(
            () -> workers.execute(() -> session.close(CloseMode.IMMEDIATE)),
            ConnectionUse.PING_TIMEOUT);
    Command ping = new PingCommand(new BasicPingHandler(answered -> closing.cancel(false)));
    unlessClosed(() -> session.enqueue(ping, Command.Priority.IMMEDIATE));
  }

  private static void unlessClosed(Runnable use) {
    try {
      use.run();
    } catch (CancelledKeyException ignored) {
      // The connection has been closed, and its streams with it.
    }
  }
}
