package outrigger.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import outrigger.config.Explanation;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.Route;
import outrigger.config.match.Routes;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Protocol;
import outrigger.support.Columns;
import outrigger.support.Json;
import outrigger.support.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code explain}. */
@Command(
    description = "Shows the destination that a call belongs to, and where each value comes from.",
    footer = {
      "%nExamples:",
      "  outrigger explain outrigger.conf https://pay.example.com/v1 --method POST",
      "  outrigger explain outrigger.conf jdbc:postgresql://db/orders --json"
    })
final class Explain extends OnFile {
  @Parameters(index = "1", paramLabel = "URL", description = "An HTTP or JDBC URL.")
  String url = "";

  @Option(names = "--method", paramLabel = "M", description = "The HTTP method; GET by default.")
  String method = "GET";

  @Option(names = "--sql", paramLabel = "SQL", description = "The statement of a JDBC call.")
  @Nullable String sql;

  @Option(names = "--json", description = "Prints JSON, with durations in milliseconds.")
  boolean json;

  @Override
  void run() throws IOException {
    Protocol protocol = JdbcUrl.isOne(url) ? Protocol.JDBC : Protocol.HTTP;
    Settings settings = settings();
    String name = protocol == Protocol.JDBC ? ofJdbc(settings.routes()) : ofHttp(settings.routes());
    List<Explanation.Value> values = Explanation.of(settings, name, protocol);
    if (json) {
      printData(toJson(name, values).toString());
      return;
    }
    String kind = settings.named().contains(name) ? "" : " (discovered: no pattern matches)";
    print(Paint.bold("Destination " + Log.printable(name) + kind));
    Columns table = new Columns("KEY", "VALUE", "FROM");
    values.forEach(value -> table.add(value.key, value.text, value.source));
    table.lines().forEach(this::print);
  }

  private String ofHttp(Routes routes) {
    Address address;
    try {
      URL parsed = new URL(url);
      if (!parsed.getProtocol().matches("https?") || parsed.getHost().isEmpty()) {
        throw new MalformedURLException();
      }
      address =
          Address.http(parsed.getProtocol(), parsed.getHost(), parsed.getPort(), parsed.getPath());
    } catch (MalformedURLException e) {
      throw new ParameterException(
          spec.commandLine(), "expected a URL that begins with http://, https:// or jdbc:", e);
    }
    String name = routes.find(address, method.toUpperCase(Locale.ROOT));
    return name != null ? name : address.origin();
  }

  private String ofJdbc(Routes routes) {
    JdbcUrl parsed = new JdbcUrl(url);
    for (Route route : routes.bySql(parsed)) {
      if (sql != null && route.matchesSql(sql)) {
        return route.destination();
      }
    }
    String name = routes.find(parsed);
    return name != null ? name : parsed.name();
  }

  /** The settings are nested as in the file, and a policy that is off is {@code "off"}. */
  private static JsonObject toJson(String name, List<Explanation.Value> values) {
    JsonObject settings = new JsonObject();
    JsonObject sources = new JsonObject();
    for (Explanation.Value value : values) {
      String[] path = value.key.path().split("\\.", -1);
      JsonObject block = settings;
      for (int i = 0; i < path.length - 1; i++) {
        block.asMap().putIfAbsent(path[i], new JsonObject());
        block = block.getAsJsonObject(path[i]);
      }
      block.add(path[path.length - 1], toJson(value));
      sources.addProperty(value.key.path(), value.source);
    }
    JsonObject all = new JsonObject();
    all.addProperty("destination", name);
    all.add("settings", settings);
    all.add("sources", sources);
    return all;
  }

  private static JsonElement toJson(Explanation.Value value) {
    if (value.text.equals("off")) {
      return Json.of(value.text);
    }
    if (value.key.type() instanceof DurationType) {
      return Json.of(NANOSECONDS.toMillis((Long) value.value));
    }
    if (value.value instanceof List) {
      return Json.of(((List<?>) value.value).toArray());
    }
    if (value.value instanceof Map) {
      JsonObject block = new JsonObject();
      ((Map<?, ?>) value.value).forEach((name, text) -> block.add(name.toString(), Json.of(text)));
      return block;
    }
    return value.key.isSwitch() ? new JsonObject() : Json.of(value.value);
  }
}
