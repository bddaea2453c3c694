package outrigger.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import outrigger.kit.Fork;

/** The HTML report as Chromium shows it. */
class ReportInBrowserIT extends Chaos {
  private static final String NASTY =
      "</h3><script>document.title=1</script><img src=x onerror=alert(1)>&amp;";

  /** Runs in a page of the test's own, which holds the report in a frame. */
  private static final String INSPECTOR =
      "<iframe src=out/report.html width=1000 height=900></iframe><pre></pre><script>onload = () => {"
          + "const page = frames[0].document, all = css => [...page.querySelectorAll(css)];"
          + "const isDrawn = each => each.getBoundingClientRect().width > 100;"
          + "document.querySelector('pre').textContent = 'SEEN' + encodeURIComponent(JSON.stringify({"
          + "first: page.body.firstElementChild.innerText,"
          + "colour: frames[0].getComputedStyle(all('h1')[0]).backgroundColor,"
          + "headings: all('h3').map(each => each.textContent),"
          + "active: all('script, img, link, [src], [href], [onerror]').length,"
          + "fetched: frames[0].performance.getEntriesByType('resource').length,"
          + "shaded: all('rect.fault').filter(isDrawn).length,"
          + "lines: all('polyline.calls, polyline.errors').filter(isDrawn).length,"
          + "breaker: all('rect.CLOSED').filter(isDrawn).length,"
          + "overflows: page.documentElement.scrollWidth > 1000})) + 'END'}</script>";

  @Test
  void theVerdictComesFirstAndNamesStayText() throws Exception {
    File chromium = new File("/usr/bin/chromium");
    assumeTrue(chromium.canExecute() || System.getenv("CI") != null, "Chromium is not installed");
    String name = "\"" + NASTY + "\"";
    Path file =
        experiment(
            "name = "
                + name
                + ", phases = [{ name = "
                + name
                + ", for = 1m, destinations."
                + name
                + " { match = \""
                + dependency.url()
                + "\", faults.refuse {} } }]\nexpect.exit-status = 0");
    chaos(java(Jobs.Careful.class, dependency.url()), "run", file);

    JsonObject seen = inspect(chromium);
    assertThat(seen.get("first").getAsString()).isEqualTo("Failed: 1 unmet, 1 check holds.");
    assertThat(seen.get("colour").getAsString()).isEqualTo("rgb(179, 38, 30)");
    assertThat(seen.getAsJsonArray("headings"))
        .extracting(JsonElement::getAsString)
        .containsExactly("exit-status = 0", NASTY);
    assertThat(
            Stream.of("active", "fetched", "shaded", "lines", "breaker", "overflows")
                .map(key -> seen.get(key).getAsString()))
        .containsExactly("0", "0", "1", "2", "1", "false");
  }

  private JsonObject inspect(File chromium) throws Exception {
    Path page = Files.write(folder.resolve("inspector.html"), INSPECTOR.getBytes(UTF_8));
    String flags =
        "--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom";
    List<String> words = new ArrayList<>(Collections.singleton(chromium.getPath()));
    Collections.addAll(words, flags.split(" "));
    Collections.addAll(
        words,
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--user-data-dir=" + folder.resolve("profile"),
        page.toUri().toString());
    Matcher seen =
        Pattern.compile("<pre>SEEN(.*?)END").matcher(String.join("\n", Fork.command(words).out));
    assertThat(seen.find()).as("the page has loaded").isTrue();
    return JsonParser.parseString(URLDecoder.decode(seen.group(1), "UTF-8")).getAsJsonObject();
  }
}
