package outrigger.config.experiment;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import outrigger.config.read.Node;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.CountType;
import outrigger.config.schema.DurationType;

/** The requests that are made of the program while it is tested. Durations are in nanoseconds. */
public final class Load {
  private static final int HIGHEST_RATE = 1000;

  public final URL url;
  public final int perSecond;
  public final long timeout;

  /** How long the program may take to answer for the first time. */
  public final long startTimeout;

  Load(Node block) throws SettingsException {
    Members members = new Members(block, "url", "rate", "timeout", "start-timeout");
    url = Members.parse(members.require("url", "\"http://localhost:8080/\""), Load::urlOf);
    perSecond = members.read("rate", 10, text -> CountType.read(text, 1, HIGHEST_RATE));
    timeout = members.read("timeout", SECONDS.toNanos(10), text -> DurationType.read(text, false));
    startTimeout =
        members.read("start-timeout", SECONDS.toNanos(60), text -> DurationType.read(text, false));
  }

  /** Throws {@link IllegalArgumentException} unless it is a URL of HTTP. */
  @SuppressWarnings("UnusedException") // its message would quote the query
  public static URL urlOf(String text) {
    String wanted =
        "expected a URL such as \"http://localhost:8080/cart\", with no user or password";
    try {
      URI uri = new URI(text);
      if (uri.getHost() == null
          || uri.getUserInfo() != null
          || uri.getPort() > 65_535
          || !String.valueOf(uri.getScheme()).matches("(?i)https?")) {
        throw new IllegalArgumentException(wanted);
      }
      return uri.toURL();
    } catch (URISyntaxException | IOException e) {
      throw new IllegalArgumentException(wanted);
    }
  }
}
