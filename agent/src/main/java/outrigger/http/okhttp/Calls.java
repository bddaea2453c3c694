package outrigger.http.okhttp;

import java.util.List;
import outrigger.support.Attached;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * Where each version keeps the state of a call. A call's <i>handle</i> is the object that knows
 * whether it is cancelled: the call itself, or from 3.4 to 4.3 its interceptor or transmitter.
 */
final class Calls {
  private static final NamedField CANCELLED = new NamedField("canceled");
  private static final NamedField HANDLE_OF_CHAIN = new NamedField("transmitter", "call");
  private static final NamedField REQUEST = new NamedField("request");
  private static final FieldPath WEB_SOCKET = new FieldPath("call?.forWebSocket");
  private static final NamedField CALL = new NamedField("call");
  private static final Attached<Boolean> TIMED_OUT = new Attached<>();
  private static final NamedField CLIENT = new NamedField("client");
  private static final NamedField INTERCEPTORS = new NamedField("interceptors");
  private static final NamedField NETWORK_INTERCEPTORS = new NamedField("networkInterceptors");
  private static final NamedField CONNECTS = new NamedField("plansToCancel");
  private static final NamedMethod CANCEL = new NamedMethod("cancel");

  private static final NamedField READ_TIMEOUT = new NamedField("readTimeoutMillis", "readTimeout");

  private Calls() {}

  static Object handleOf(Object hooked, Object chain) throws IllegalAccessException {
    return CANCELLED.existsIn(hooked) ? hooked : HANDLE_OF_CHAIN.require(chain);
  }

  static Object requestOf(Object chain) throws IllegalAccessException {
    return REQUEST.require(chain);
  }

  static boolean isCancelled(Object handle) throws IllegalAccessException {
    return CANCELLED.isSet(handle);
  }

  static boolean isWebSocket(Object handle, Object chain) throws IllegalAccessException {
    return WEB_SOCKET.isSet(CALL.existsIn(chain) ? chain : handle);
  }

  /** The call is being cancelled: by its own call timeout, if this is the thread of those. */
  static void cancelling(Object handle) {
    if (Thread.currentThread().getClass().getName().endsWith(".AsyncTimeout$Watchdog")) {
      TIMED_OUT.attach(handle, true);
    }
  }

  static boolean hasTimedOut(Object handle) {
    return TIMED_OUT.get(handle) != null;
  }

  /** From 3.9 on, an interceptor can give its chain another. */
  static int readTimeoutMillis(Object handle, Object chain) throws IllegalAccessException {
    return (int)
        READ_TIMEOUT.readNumber(READ_TIMEOUT.existsIn(chain) ? chain : CLIENT.require(handle));
  }

  static boolean hasInterceptors(Object handle) throws IllegalAccessException {
    return !((List<?>) INTERCEPTORS.require(CLIENT.require(handle))).isEmpty();
  }

  static boolean hasNetworkInterceptors(Object handle) throws IllegalAccessException {
    return !((List<?>) NETWORK_INTERCEPTORS.require(CLIENT.require(handle))).isEmpty();
  }

  /** Version 5 connects on threads of its own, where no wire sees the sockets. */
  static void cancelConnects(Object handle) throws ReflectiveOperationException {
    if (CONNECTS.existsIn(handle)) {
      for (Object connect : (List<?>) CONNECTS.require(handle)) {
        cancel(connect);
      }
    }
  }

  static void cancel(Object anything) throws ReflectiveOperationException {
    CANCEL.call(anything);
  }
}
