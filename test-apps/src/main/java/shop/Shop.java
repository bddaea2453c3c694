package shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.concurrent.Callable;

/**
 * A shop as many were written: a fixed pool of workers, and no timeout on anything. It serves
 * {@code /product} and {@code /checkout} until its standard input closes.
 */
public final class Shop {
  private final Store store = new Store();
  private final Recommendations recommendations;
  private final Payments payments;

  private Shop(String recommendationsUrl, String paymentsUrl) throws IOException, SQLException {
    recommendations = new Recommendations(recommendationsUrl);
    payments = new Payments(paymentsUrl);
  }

  /** Takes the URLs of the recommendations service and of the payments service. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Shop shop = new Shop(arguments[0], arguments[1]);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
    server.createContext("/product", exchange -> respond(exchange, shop::product));
    server.createContext("/checkout", exchange -> respond(exchange, shop::checkout));
    server.setExecutor(new Workers());
    server.start();
    String process = ManagementFactory.getRuntimeMXBean().getName();
    System.out.println("process " + process.substring(0, process.indexOf('@')));
    System.out.println("listening http://127.0.0.1:" + server.getAddress().getPort());
    while (System.in.read() >= 0) {
      // Input means nothing; its end means stop.
    }
    System.exit(0);
  }

  private String product() throws SQLException {
    String product = store.anyProduct();
    try {
      return product + ". You may also like: " + recommendations.fetch();
    } catch (IOException e) {
      return product + ".";
    }
  }

  private String checkout() throws SQLException, IOException {
    long order = store.placeOrder();
    payments.charge(order);
    store.markPaid(order);
    return "Thank you for order " + order + ".";
  }

  private static void respond(HttpExchange exchange, Callable<String> page) throws IOException {
    int status = 200;
    byte[] body;
    try {
      body = page.call().getBytes(UTF_8);
    } catch (Exception e) {
      status = 500;
      body = e.toString().getBytes(UTF_8);
    }
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=UTF-8");
    exchange.sendResponseHeaders(status, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }
}
