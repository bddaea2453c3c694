package outrigger.kit;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the server does with one request. */
public interface Reply {
  int LONGEST_HANG = 30_000;

  /** How the end of a body is shown. */
  enum Framing {
    LENGTH,
    CHUNKED,
    CLOSE
  }

  void send(Hit hit) throws Exception;

  static Reply ok() {
    return answer(200, "ok");
  }

  static Reply status(int status, String... headers) {
    return answer(status, "status " + status, headers);
  }

  static Reply answer(int status, String body, String... headers) {
    return hit -> {
      hit.readBody();
      boolean headOnly = hit.line.startsWith("HEAD");
      hit.write(head(status, "Content-Length: " + body.length(), headers) + (headOnly ? "" : body));
    };
  }

  static Reply after(int millis, Reply reply) {
    return hit -> {
      Thread.sleep(millis);
      reply.send(hit);
    };
  }

  static Reply hang() {
    return hangAfter("");
  }

  /** Writes the start of a response, as it is, and no more. */
  static Reply hangAfter(String start) {
    return hit -> {
      hit.readBody();
      hit.write(start);
      hit.holdBack(LONGEST_HANG);
    };
  }

  /** Writes that, and reads nothing more. */
  static Reply thenSilence(String text) {
    return hit -> {
      hit.write(text);
      neverRead().send(hit);
    };
  }

  static Reply neverRead() {
    return hit -> Thread.sleep(LONGEST_HANG);
  }

  /** The request has been read, and so perhaps applied, and the reply is lost. */
  static Reply reset() {
    return hit -> {
      hit.readBody();
      resetUnread().send(hit);
    };
  }

  static Reply resetUnread() {
    return hit -> {
      hit.plain.setSoLinger(true, 0);
      hit.plain.close();
    };
  }

  /** Like {@link #reset}, but the connection is closed in good order. */
  static Reply closeAfter(String start) {
    return hit -> {
      hit.readBody();
      hit.write(start);
      hit.socket.close();
    };
  }

  /** A body that comes one byte every 20 ms. */
  static Reply drip(int status, Framing framing, int size, String... headers) {
    return hit -> {
      hit.readBody();
      String[] framings = {
        "Content-Length: " + size, "Transfer-Encoding: chunked", "Connection: close"
      };
      hit.write(head(status, framings[framing.ordinal()], headers));
      for (int i = 0; i < size; i++) {
        hit.holdBack(20);
        hit.write(framing == Framing.CHUNKED ? "1\r\nx\r\n" : "x");
      }
      if (framing == Framing.CHUNKED) {
        hit.write("0\r\n\r\n");
      } else if (framing == Framing.CLOSE) {
        hit.socket.close();
      }
    };
  }

  static String head(int status, String framing, String... headers) {
    return "HTTP/1.1 "
        + status
        + " Status\r\n"
        + framing
        + "\r\n"
        + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
        + "\r\n";
  }
}
