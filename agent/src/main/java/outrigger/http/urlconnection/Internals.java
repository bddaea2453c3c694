package outrigger.http.urlconnection;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Refusal;
import outrigger.support.Attached;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** The private parts of the JDK's client that the agent uses. They are the same from 8 to 25. */
final class Internals {
  // sun.net.www.protocol.http.HttpURLConnection and its superclasses
  static final NamedField CLIENT = new NamedField("http");
  static final NamedField CONNECTED = new NamedField("connected");
  static final NamedField REQUESTS = new NamedField("requests");
  static final NamedField RESPONSES = new NamedField("responses");
  static final NamedField RESPONSE_CODE = new NamedField("responseCode");
  static final NamedField INPUT_STREAM = new NamedField("inputStream");
  static final NamedField ERROR_STREAM = new NamedField("errorStream");
  static final NamedField CACHED_INPUT_STREAM = new NamedField("cachedInputStream");
  static final NamedField STREAMING_OUTPUT = new NamedField("strOutputStream");
  static final NamedField REMEMBERED_EXCEPTION = new NamedField("rememberedException");
  static final NamedMethod IS_STREAMING = new NamedMethod("streaming");

  // sun.net.www.http.HttpClient
  static final NamedField SOCKET = new NamedField("serverSocket");
  static final NamedField FAILED_ONCE = new NamedField("failedOnce");
  static final NamedField FROM_SERVER = new NamedField("serverInput");
  static final NamedField IGNORES_CONTINUE = new NamedField("ignoreContinue");
  static final NamedMethod CLOSE_SERVER = new NamedMethod("closeServer");

  // sun.net.www.MessageHeader
  static final NamedField KEYS = new NamedField("keys");
  static final NamedField VALUES = new NamedField("values");
  static final NamedField KEY_COUNT = new NamedField("nkeys");
  static final NamedMethod FIND_VALUE = new NamedMethod("findValue", String.class);
  static final NamedMethod RESET = new NamedMethod("reset");

  // java.io.FilterInputStream
  static final NamedField FILTERED = new NamedField("in");

  private static final Attached<Boolean> OWN_ERRORS = new Attached<>();

  private Internals() {}

  /** Whether the JDK will answer from what it has: a response, or an error that it remembers. */
  static boolean isFinished(HttpURLConnection connection) throws IllegalAccessException {
    return INPUT_STREAM.read(connection) != null
        || REMEMBERED_EXCEPTION.read(connection) != null
        || CACHED_INPUT_STREAM.read(connection) != null;
  }

  /** The error with which the agent ended this connection's call, if it did. */
  static @Nullable IOException agentsError(HttpURLConnection connection)
      throws IllegalAccessException {
    Object error = REMEMBERED_EXCEPTION.read(connection);
    return error != null && OWN_ERRORS.get(error) != null ? (IOException) error : null;
  }

  static void remember(HttpURLConnection connection, IOException ofAgent)
      throws IllegalAccessException {
    OWN_ERRORS.attach(ofAgent, true);
    REMEMBERED_EXCEPTION.write(connection, ofAgent);
  }

  static boolean isTunnelRequest(Object headers) throws IllegalAccessException {
    String[] keys = (String[]) KEYS.read(headers);
    return keys != null && keys[0] != null && keys[0].startsWith("CONNECT ");
  }

  /** Waits for the first byte of the reply. False if there is none, or it may not be the last. */
  static boolean awaitReply(Object client) throws IllegalAccessException, Refusal {
    InputStream in = (InputStream) FROM_SERVER.require(client);
    try {
      in.mark(1);
      boolean arrived = in.read() >= 0;
      in.reset();
      return arrived && IGNORES_CONTINUE.isSet(client);
    } catch (IOException ofNetwork) {
      throw new Refusal(ofNetwork);
    }
  }

  static void closeServer(Object client) {
    try {
      CLOSE_SERVER.call(client);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot close the JDK's client", e);
    }
  }

  /** Drops the response, or what was parsed of it, which the JDK would take for a whole one. */
  static void discardResponse(HttpURLConnection connection) throws ReflectiveOperationException {
    InputStream body = (InputStream) INPUT_STREAM.read(connection);
    Object client = CLIENT.read(connection);
    if (body != null) {
      try {
        body.close(); // pools the connection, at once or after a drain in the background
      } catch (IOException e) {
        body = null;
      }
    }
    if (body == null && client != null) {
      closeServer(client);
    }
    RESET.call(RESPONSES.require(connection));
    RESPONSE_CODE.write(connection, -1);
    INPUT_STREAM.write(connection, null);
    ERROR_STREAM.write(connection, null);
    REMEMBERED_EXCEPTION.write(connection, null);
    forgetClient(connection);
  }

  static void forgetClient(HttpURLConnection connection) throws IllegalAccessException {
    CLIENT.write(connection, null);
    CONNECTED.write(connection, false);
  }
}
