package outrigger.chaos;

import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.commons.httpclient.HttpClient;
import org.apache.commons.httpclient.methods.GetMethod;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import outrigger.http.Response;

/** Batch programs that fetch a price list and place an order. They take the server's URL. */
public final class Jobs {
  private Jobs() {}

  /** Has every flaw that a batch program can have. */
  public static final class Careless {
    public static void main(String[] url) throws IOException {
      System.out.println(fetch(url[0] + "/prices?token=s3cret"));
      HttpURLConnection order = (HttpURLConnection) new URL(url[0] + "/orders").openConnection();
      order.setDoOutput(true);
      order.getOutputStream().write('1');
      order.getResponseCode();
    }

    private static String fetch(String url) throws IOException {
      for (int tries = 1; tries < 20; tries++) {
        try {
          GetMethod prices = new GetMethod(url);
          if (new HttpClient().executeMethod(prices) == 200) {
            return Response.rest(prices.getResponseBodyAsStream());
          }
        } catch (ConnectException e) {
          System.err.println(e);
        }
      }
      throw new IOException("no prices");
    }
  }

  /** Its twin, with timeouts, backoff, a check of the length and an idempotency key. */
  public static final class Careful {
    public static void main(String[] url) throws Exception {
      System.out.println(withBackoff(() -> exchange(url[0] + "/prices", null)));
      String key = UUID.randomUUID().toString();
      withBackoff(() -> exchange(url[0] + "/orders", key));
    }

    private static String withBackoff(Callable<String> call) throws Exception {
      for (int pause = 50; pause <= 100; pause *= 2) {
        try {
          return call.call();
        } catch (IOException e) {
          Thread.sleep(pause);
        }
      }
      return call.call();
    }

    private static String exchange(String url, String key) throws IOException {
      HttpURLConnection connection = (HttpURLConnection) new URL(url).openConnection();
      connection.setReadTimeout(3000);
      if (key != null) {
        connection.setRequestProperty("Idempotency-Key", key);
        connection.setDoOutput(true);
        connection.getOutputStream().write('1');
      }
      String text = Response.rest(connection.getInputStream());
      if (text.length() != connection.getContentLength()) {
        throw new IOException("the body is not whole");
      }
      return text;
    }
  }

  /** Careful at first, and then not. */
  public static final class Patchy {
    public static void main(String[] url) throws IOException {
      Careful.exchange(url[0] + "/first", null);
      System.out.println(Careless.fetch(url[0] + "/second"));
      CloseableHttpClient client = HttpClients.createMinimal();
      try {
        client.execute(new HttpPost(url[0] + "/orders"));
      } catch (IOException e) {
        client.execute(new HttpPost(url[0] + "/orders"));
      }
    }
  }

  /** Books a payment so that a repeat changes nothing. */
  public static final class CarefulBookkeeper {
    public static void main(String[] url) throws Exception {
      Careful.withBackoff(
          () -> {
            try (Connection connection = DriverManager.getConnection(url[0])) {
              connection.setAutoCommit(false);
              Statement statement = connection.createStatement();
              statement.setQueryTimeout(1);
              statement.execute(
                  "insert into payment select 1 where not exists (select 1 from payment)");
              connection.commit();
              return "booked";
            } catch (SQLException e) {
              throw new IOException(e);
            }
          });
    }
  }

  /** Takes a database's URL, and books a payment again whenever anything goes wrong. */
  public static final class Bookkeeper {
    public static void main(String[] url) throws Exception {
      for (int tries = 0; tries < 20; tries++) {
        try (Connection connection = DriverManager.getConnection(url[0])) {
          connection.createStatement().execute("insert into payment values (1)");
          return;
        } catch (SQLException e) {
          System.err.println(e.getSQLState());
        }
      }
      System.exit(3);
    }
  }
}
