package outrigger.chaos;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.util.EntityUtils;

/**
 * A server whose page needs one dependency. It takes its port, that URL, and "leaks" to lose a
 * pooled connection with each bad status.
 */
public final class Storefront {
  private static final CloseableHttpClient CLIENT =
      HttpClients.custom()
          .setDefaultRequestConfig(RequestConfig.custom().setSocketTimeout(2000).build())
          .build();

  private Storefront() {}

  public static void main(String[] arguments) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])), 100);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext(
        "/", exchange -> serve(exchange, arguments[1], arguments[2].equals("leaks")));
    server.start();
  }

  private static void serve(HttpExchange exchange, String url, boolean leaks) throws IOException {
    int status = 502;
    try {
      CloseableHttpResponse stock = CLIENT.execute(new HttpGet(url));
      if (stock.getStatusLine().getStatusCode() == 200 || !leaks) {
        EntityUtils.toString(stock.getEntity());
        status = stock.getStatusLine().getStatusCode();
      }
    } catch (IOException e) {
      System.err.println(e);
    }
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }
}
