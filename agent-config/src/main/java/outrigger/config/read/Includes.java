package outrigger.config.read;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.File;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows {@code include} to local files only: never to a URL or the application's class path. */
final class Includes
    implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
  private static final int MAX_DEPTH = 20;

  private final String source;
  private final @Nullable File file;
  private final String text;
  private final Sources sources;
  private final int depth;

  private Includes(String source, @Nullable File file, String text, Sources sources, int depth) {
    this.sources = sources;
    this.text = text;
    this.source = source;
    this.file = file;
    this.depth = depth;
  }

  /** Parses a settings file and what it includes. */
  static Config parse(File file, String text, Sources sources) {
    return new Includes(file.getPath(), file, text, sources, 0).parse();
  }

  /** Parses text that may include nothing. */
  static Config parse(String source, String text) {
    return new Includes(source, null, text, new Sources(), 0).parse();
  }

  private Config parse() {
    return ConfigFactory.parseString(
        text,
        ConfigParseOptions.defaults()
            .setSyntax(ConfigSyntax.CONF)
            .setOriginDescription(source)
            .setIncluder(this));
  }

  @Override
  public ConfigIncluder withFallback(ConfigIncluder fallback) {
    return this;
  }

  @Override
  public ConfigObject include(ConfigIncludeContext context, String name) {
    if (name.contains("://") || name.startsWith("file:")) {
      throw refusal(name, "a URL cannot be included");
    }
    return includeFile(context, new File(name));
  }

  @Override
  public ConfigObject includeFile(ConfigIncludeContext context, File name) {
    if (file == null) {
      throw refusal(name, "only the settings file can include another");
    }
    if (depth == MAX_DEPTH) {
      throw refusal(
          name, "includes are nested over " + MAX_DEPTH + " deep; does a file include itself?");
    }
    File included = name.isAbsolute() ? name : new File(file.getParentFile(), name.getPath());
    if (!sources.exists(included) && sources.exists(new File(included + ".conf"))) {
      included = new File(included + ".conf"); // HOCON lets the extension be left out
    }
    if (!included.exists() && context.parseOptions().getAllowMissing()) {
      return ConfigFactory.empty().root();
    }
    try {
      return new Includes(included.getPath(), included, sources.text(included), sources, depth + 1)
          .parse()
          .root();
    } catch (SettingsException e) {
      throw refusal(name, "cannot include " + e.getMessage());
    }
  }

  @Override
  public ConfigObject includeURL(ConfigIncludeContext context, URL name) {
    throw refusal(name, "a URL cannot be included");
  }

  @Override
  public ConfigObject includeResources(ConfigIncludeContext context, String name) {
    throw refusal(name, "the class path is the application's, so nothing can be included from it");
  }

  /** The parser does not say where an include stands, so its line is found by what it names. */
  private ConfigException refusal(Object name, String cause) {
    List<String> lines = Arrays.asList(text.split("\n", -1));
    int index = 0;
    while (index < lines.size()
        && !(lines.get(index).contains("include") && lines.get(index).contains(name.toString()))) {
      index++;
    }
    ConfigOrigin origin = ConfigOriginFactory.newSimple(source);
    return new ConfigException.Parse(origin.withLineNumber(index % lines.size() + 1), cause);
  }
}
