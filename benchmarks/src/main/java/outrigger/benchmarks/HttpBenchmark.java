package outrigger.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import javax.management.JMException;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A keep-alive GET over a socket in memory, since the noise of loopback would hide the agent. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class HttpBenchmark {
  private static final URI ADDRESS = URI.create("http://127.0.0.1:8080/items/7?full=true");

  @Param({"100", "1000000"})
  int size;

  private final byte[] buffer = new byte[8192];
  private CloseableHttpClient client;
  private URL url;

  @Setup
  @SuppressWarnings("deprecation") // the only way beneath HttpURLConnection's plain sockets
  public void connect() throws IOException {
    Socket.setSocketImplFactory(() -> new CannedSocket(size));
    client = HttpClients.createDefault();
    url = ADDRESS.toURL();
  }

  @TearDown
  public void checkAgent() throws JMException {
    AgentCheck.verify(1000);
  }

  @Benchmark
  public int urlConnection() throws IOException {
    return drain(url.openConnection().getInputStream());
  }

  @Benchmark
  public int apache4() throws IOException {
    try (CloseableHttpResponse response = client.execute(new HttpGet(ADDRESS))) {
      return drain(response.getEntity().getContent());
    }
  }

  private int drain(InputStream body) throws IOException {
    int total = 0;
    try (body) {
      for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
        total += count;
      }
    }
    if (total != size) {
      throw new IllegalStateException("read " + total + " bytes of " + size);
    }
    return total;
  }
}
