package outrigger.http.clients;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import outrigger.http.Response;

/** Makes a stream of a body that a client pushes. It asks for more only when a reader waits. */
final class Pipe extends InputStream {
  private static final Object END = new Object();

  final CompletableFuture<Response> response = new CompletableFuture<>();
  volatile Runnable askForMore = () -> {};
  volatile Runnable cancel = () -> {};

  private final BlockingQueue<Object> parts = new LinkedBlockingQueue<>();
  private volatile ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);
  private Object last;

  static IOException asIo(Throwable error) {
    return error instanceof IOException ? (IOException) error : new IOException(error);
  }

  volatile Function<String, String> headers;

  void begin(int status) {
    response.complete(new Response(status, headers, () -> this, this));
  }

  void add(ByteBuffer part) {
    byte[] copy = new byte[part.remaining()];
    part.get(copy);
    parts.add(copy);
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  void end() {
    parts.add(END);
  }

  void fail(Throwable error) {
    response.completeExceptionally(error);
    parts.add(error);
  }

  @Override
  public int read() throws IOException {
    return fill() ? current.read() : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int size) throws IOException {
    return fill() ? current.read(buffer, offset, size) : -1;
  }

  @Override
  public int available() {
    return current.available();
  }

  @Override
  public void close() {
    if (last == null) {
      cancel.run();
      parts.add(new IOException("closed"));
    }
  }

  private boolean fill() throws IOException {
    while (current.available() == 0 && last == null) {
      if (parts.isEmpty()) {
        askForMore.run();
      }
      Object part = Natives.await(next());
      if (part instanceof byte[]) {
        current = new ByteArrayInputStream((byte[]) part);
      } else {
        last = part;
      }
    }
    if (last instanceof Throwable) {
      throw asIo((Throwable) last);
    }
    return current.available() > 0;
  }

  private Future<Object> next() {
    FutureTask<Object> taking = new FutureTask<>(parts::take);
    taking.run();
    return taking;
  }
}
