package shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;

/** The recommendations service, through {@code HttpURLConnection}. */
final class Recommendations {
  private final URL url;

  Recommendations(String url) throws MalformedURLException {
    this.url = URI.create(url).toURL();
  }

  String fetch() throws IOException {
    try (BufferedReader body = new BufferedReader(new InputStreamReader(url.openStream(), UTF_8))) {
      return body.readLine();
    }
  }
}
