package demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The shop's two dependencies, on loopback. One of them can be made to hang. */
final class Services implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger requestsWhileSick = new AtomicInteger();
  private final HttpServer recommendations;
  private final HttpServer payments;
  private volatile CompletableFuture<Boolean> healthy = CompletableFuture.completedFuture(true);

  Services() throws IOException {
    recommendations = start();
    recommendations.createContext("/", this::recommend);
    payments = start();
    payments.createContext("/", exchange -> answer(exchange, "charged"));
  }

  String recommendationsUrl() {
    return "http://127.0.0.1:" + recommendations.getAddress().getPort() + "/recommendations";
  }

  String paymentsUrl() {
    return "http://127.0.0.1:" + payments.getAddress().getPort() + "/payments";
  }

  void hang() {
    healthy = new CompletableFuture<>();
  }

  void recover() {
    healthy.complete(true);
  }

  int requestsWhileSick() {
    return requestsWhileSick.get();
  }

  @Override
  public void close() {
    recommendations.stop(0);
    payments.stop(0);
    threads.shutdownNow();
  }

  private HttpServer start() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
    server.setExecutor(threads);
    server.start();
    return server;
  }

  private void recommend(HttpExchange exchange) throws IOException {
    CompletableFuture<Boolean> recovery = healthy;
    if (!recovery.isDone()) {
      requestsWhileSick.incrementAndGet();
      recovery.join();
    }
    answer(exchange, "a spare paddle");
  }

  private static void answer(HttpExchange exchange, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.sendResponseHeaders(200, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }
}
