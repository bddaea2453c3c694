package outrigger.http.okhttp;

import java.util.Arrays;
import java.util.function.Function;
import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;

/**
 * OkHttp 2.7 to 5. Version 2 has the same layout under another package, and so is found as a
 * relocated copy. The call is hooked beneath the application's interceptors, which therefore run
 * once.
 */
public final class OkHttpHooks extends Library {
  enum Point {
    CALL,
    SEND,
    READ_HEAD,
    OPEN_BODY,
    END_BODY,
    RECOVER,
    FOLLOW_UP,
    CANCEL,
    IS_CANCELLED,
    ENQUEUE,
    RUN,
    END_CALL,
    CANCEL_ALL,
    /**
     * Only tells 2.7 and later by a class that all have, since a parent loader may have the newer
     * ones.
     */
    VERSION
  }

  private static final String IN = "okhttp3.";
  private static final String INTERNAL = IN + "internal.";
  private static final String FOLLOWER = INTERNAL + "http.RetryAndFollowUpInterceptor";

  public OkHttpHooks() {
    super("OkHttp");
    mayBeRelocated(IN, "CertificatePinner");
    shownBy(
        IN + "OkHttpClient",
        Point.CALL,
        Point.SEND,
        Point.OPEN_BODY,
        Point.END_BODY,
        Point.RECOVER,
        Point.RUN,
        Point.VERSION);
    around(INTERNAL + "http.HttpEngine", Point.VERSION, "releaseStreamAllocation()");
    around(FOLLOWER, Point.VERSION, "isRecoverable(");
    around(FOLLOWER, Point.CALL, "intercept(");
    around(FOLLOWER, Point.RECOVER, "recover(");
    around(FOLLOWER, Point.FOLLOW_UP, "followUpRequest(");
    around(FOLLOWER, Point.CANCEL, "cancel()");
    around(INTERNAL + "http.StreamAllocation", Point.RECOVER, "recover(");
    around(INTERNAL + "http.HttpEngine", Point.FOLLOW_UP, "followUpRequest(");
    around(IN + "Dispatcher", Point.ENQUEUE, "enqueue(", "enqueue$okhttp(");
    around(IN + "Dispatcher", Point.CANCEL_ALL, "cancelAll()", "cancel(LObject;)");
    calls();
    codecs();
  }

  @Override
  public Adapter newAdapter(Services services) {
    return new OkHttpAdapter(new PerCopy<>(this, services.weaving, Function.identity()), services);
  }

  private void calls() {
    String transmitter = INTERNAL + "connection.Transmitter";
    String newest = INTERNAL + "connection.RealCall";
    for (String call : Arrays.asList(IN + "Call", IN + "RealCall")) {
      around(call, Point.CALL, "getResponse(");
    }
    for (String call : Arrays.asList(IN + "Call", IN + "RealCall", newest)) {
      around(call + "$AsyncCall", Point.RUN, "execute()", "run()");
      around(call, Point.CANCEL, "cancel()");
    }
    around(transmitter, Point.CANCEL, "cancel()");
    around(transmitter, Point.END_CALL, "noMoreExchanges(");
    around(newest, Point.END_CALL, "noMoreExchanges$okhttp(");
    around(newest, Point.IS_CANCELLED, "isCanceled()");
  }

  private void codecs() {
    for (String codec :
        Arrays.asList(
            "http.Http1xStream",
            "http.Http2xStream",
            "http1.Http1Codec",
            "http2.Http2Codec",
            "http1.Http1ExchangeCodec",
            "http2.Http2ExchangeCodec")) {
      around(INTERNAL + codec, Point.SEND, "writeRequestHeaders(");
      around(INTERNAL + codec, Point.READ_HEAD, "readResponseHeaders(");
      around(INTERNAL + codec, Point.OPEN_BODY, "openResponseBody(");
      if (codec.contains(".Http1")) {
        around(
            INTERNAL + codec + "$AbstractSource",
            Point.END_BODY,
            "endOfInput(",
            "responseBodyComplete(",
            "responseBodyComplete$okhttp(");
      }
    }
    around(INTERNAL + "connection.Exchange", Point.OPEN_BODY, "openResponseBody(");
  }
}
