package outrigger.http.apache.linked.v3;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import org.apache.commons.httpclient.ConnectionPoolTimeoutException;
import org.apache.commons.httpclient.Header;
import org.apache.commons.httpclient.HeaderGroup;
import org.apache.commons.httpclient.HostConfiguration;
import org.apache.commons.httpclient.HttpConnection;
import org.apache.commons.httpclient.HttpMethodBase;
import org.apache.commons.httpclient.RedirectException;
import org.apache.commons.httpclient.StatusLine;
import org.apache.commons.httpclient.methods.EntityEnclosingMethod;
import org.apache.commons.httpclient.methods.RequestEntity;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Call;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.http.BodyGuard;
import outrigger.http.MadeResponse;
import outrigger.http.Target;
import outrigger.http.apache.ClassicExchange;
import outrigger.http.apache.ClassicPoint;
import outrigger.net.RawSockets;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/** One call through {@code executeMethod}. The method object is both request and response. */
final class Apache3Exchange extends ClassicExchange {
  private static final FieldPath SOCKET = new FieldPath("wrappedConnection?.socket");
  private static final NamedField FILTERED = new NamedField("in");
  private static final NamedField ENTITY = new NamedField("requestEntity");

  private static final NamedMethod FAKE =
      new NamedMethod("fakeResponse", StatusLine.class, HeaderGroup.class, InputStream.class);

  private final HttpMethodBase method;
  private final @Nullable HostConfiguration configuration;
  private @Nullable MethodSnapshot snapshot;

  Apache3Exchange(Target target, HttpMethodBase method, @Nullable HostConfiguration configuration) {
    super(target);
    this.method = method;
    this.configuration = configuration;
  }

  @Override
  public void enter() throws Exception {
    snapshot = mayRetry() ? new MethodSnapshot(method, configuration) : null;
    super.enter();
  }

  @Override
  protected @Nullable Interception intercept(
      ClassicPoint point, Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    if (point == ClassicPoint.CONNECT) {
      keepFromOwnRetries(self instanceof HttpConnection ? first : null);
      return null;
    }
    if (self != method) {
      return null;
    }
    if (point == ClassicPoint.READ_STATUS) {
      return mayMeetFaults() ? this::statusRead : null;
    }
    if (point == ClassicPoint.OPEN_BODY) {
      return this::bodyOpened;
    }
    HttpConnection connection = (HttpConnection) requireNonNull(second);
    Socket socket = (Socket) SOCKET.read(connection);
    Closing closing = new Closing(connection, socket);
    hold(method, closing);
    try {
      send(method.getName(), socket);
    } catch (Refusal cut) {
      closing.run();
      keepFromOwnRetries(cut.forApplication());
      throw cut;
    }
    return (returned, thrown) -> {
      if (thrown == null) {
        answered(method.getStatusCode()); // a HEAD opens no body
      } else {
        closing.run();
      }
      keepFromOwnRetries(thrown);
      return Then.PROCEED;
    };
  }

  /** Only an interrupt ends a wait for this pool, so its timeout is shortened instead. */
  @Override
  protected @Nullable Object argument(ClassicPoint point, @Nullable Object given) {
    if (!(given instanceof Long)) {
      return given;
    }
    awaitPool(() -> {});
    long timeout = (Long) given;
    boolean limited = timeLeft() != Call.NO_DEADLINE;
    return limited && (timeout <= 0 || timeout > millisLeft()) ? millisLeft() + 1 : timeout;
  }

  @Override
  protected int keep(Object returned) {
    return (Integer) returned;
  }

  @Override
  protected Object present(MadeResponse made) throws ReflectiveOperationException, IOException {
    HeaderGroup headers = new HeaderGroup();
    made.headers.forEach((name, value) -> headers.addHeader(new Header(name, value)));
    FAKE.call(
        method,
        new StatusLine(made.statusLine()),
        headers,
        made.hasBody() ? new ByteArrayInputStream(made.body()) : null);
    return made.status;
  }

  @Override
  protected @Nullable Object requestHeader(String name) {
    return valueOf(method.getRequestHeader(name));
  }

  @Override
  protected void release() {
    method.releaseConnection();
  }

  @Override
  protected void discard() {
    super.discard();
    method.releaseConnection();
  }

  @Override
  protected void rewind() throws IllegalAccessException {
    requireNonNull(snapshot).restore();
  }

  /** The client makes the entity when it first needs it. Its getter would make another. */
  @Override
  protected boolean isReplayable() {
    if (!(method instanceof EntityEnclosingMethod) || !wasEverSent()) {
      return true;
    }
    RequestEntity entity = (RequestEntity) Reflection.get(() -> ENTITY.read(method));
    return entity == null || (entity.isRepeatable() && entity.getContentLength() >= 0);
  }

  @Override
  protected @Nullable String responseHeader(String name) {
    return valueOf(method.getResponseHeader(name));
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    if (error instanceof ConnectionPoolTimeoutException) {
      return Outcome.EXCUSED_FAILURE;
    }
    return error instanceof RedirectException ? Outcome.SUCCESS : super.outcomeOf(error);
  }

  @Override
  protected Object cancelHandle() {
    return method;
  }

  @Override
  protected boolean isHandleCancelled() {
    return method.isAborted();
  }

  private Object statusRead(@Nullable Object nothing, @Nullable Throwable thrown) throws Refusal {
    if (thrown == null && method.getStatusCode() >= 200) {
      replying();
    }
    return Then.PROCEED;
  }

  private Object bodyOpened(@Nullable Object stream, @Nullable Throwable thrown)
      throws IllegalAccessException {
    answered(method.getStatusCode());
    if (stream != null) {
      boolean chunked = method.getResponseHeader("Transfer-Encoding") != null;
      long length = chunked ? BodyGuard.UNKNOWN_LENGTH : method.getResponseContentLength();
      FILTERED.write(stream, guard((InputStream) FILTERED.require(stream), length));
    }
    return Then.PROCEED;
  }

  private static @Nullable String valueOf(@Nullable Header header) {
    return header == null ? null : header.getValue();
  }

  /**
   * The client opens the same connection object again, so this runs once, and before the pool has
   * it back.
   */
  private static final class Closing implements Runnable {
    private final HttpConnection connection;
    private final @Nullable Socket socket;
    private boolean done;

    Closing(HttpConnection connection, @Nullable Socket socket) {
      this.connection = connection;
      this.socket = socket;
    }

    @Override
    public synchronized void run() {
      RawSockets.close(socket);
      if (!done && Reflection.get(() -> SOCKET.read(connection)) == socket) {
        connection.close();
      }
      done = true;
    }
  }
}
