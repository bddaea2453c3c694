package outrigger.chaos;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.schema.DurationType;

/** One request to the program under test, and what came of it. Times are in milliseconds. */
final class Visit {
  static final int NO_ANSWER = -1;

  private static final int KEPT_BYTES = 4096;

  final double startedAt;
  final double millis;
  final int status;

  /** The start of the body. It is only compared, and never reported. */
  final String text;

  private Visit(double startedAt, int status, String text) {
    this.startedAt = startedAt;
    this.status = status;
    this.text = text;
    millis = Line.now() - startedAt;
  }

  /**
   * The time counts from when it was due, so that a program cannot look fast by holding the load
   * up.
   */
  static Visit to(URL url, double dueAt, long timeoutNanos, boolean keepsText) {
    double end = dueAt + timeoutNanos / 1e6;
    int timeout = (int) Math.min(Integer.MAX_VALUE, end - Line.now());
    try {
      if (timeout <= 0) {
        throw new SocketTimeoutException();
      }
      HttpURLConnection connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
      connection.setConnectTimeout(timeout);
      connection.setReadTimeout(timeout);
      connection.setInstanceFollowRedirects(false);

      connection.setRequestProperty("Accept", "*/*");
      int status = connection.getResponseCode();
      String text =
          read(status < 400 ? connection.getInputStream() : connection.getErrorStream(), end);
      return new Visit(dueAt, status, keepsText ? text : "");
    } catch (IOException e) {
      return new Visit(dueAt, NO_ANSWER, "");
    }
  }

  /** Asks until it succeeds, and gives the last try. */
  static Visit untilGood(URL url, long patience, BooleanSupplier alive)
      throws InterruptedException {
    double end = Line.now() + patience / 1e6;
    Visit visit = to(url, Line.now(), patience, true);
    while (!visit.isGood() && Line.now() + 200 < end && alive.getAsBoolean()) {
      Thread.sleep(100);
      visit = to(url, Line.now(), (long) ((end - Line.now()) * 1e6), true);
    }
    return visit;
  }

  /** Throws unless the program comes to answer it well. */
  static void awaitStart(URL url, long patience, BooleanSupplier alive)
      throws InterruptedException {
    Visit last = untilGood(url, patience, alive);
    if (!last.isGood()) {
      throw new ChaosFailure(
          alive.getAsBoolean()
              ? nameOf(url)
                  + " still gave "
                  + last
                  + " after "
                  + DurationType.format(patience)
                  + ", with no fault"
              : "the program ended before " + nameOf(url) + " answered");
    }
  }

  static String nameOf(URL url) {
    return url.getProtocol() + "://" + url.getAuthority() + url.getPath();
  }

  boolean isGood() {
    return status != NO_ANSWER && status < 400;
  }

  @Override
  public String toString() {
    return status == NO_ANSWER ? "no answer" : "status " + status;
  }

  private static String read(@Nullable InputStream body, double end) throws IOException {
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    byte[] buffer = new byte[KEPT_BYTES];
    try (InputStream in = body) {
      for (int count = 0; in != null && count >= 0; count = in.read(buffer)) {
        kept.write(buffer, 0, Math.min(count, KEPT_BYTES - kept.size()));
        if (Line.now() > end) {
          throw new SocketTimeoutException();
        }
      }
    }
    return kept.toString("ISO-8859-1");
  }
}
