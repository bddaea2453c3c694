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
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.File;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/** Follows {@code include} to local files only: never to a URL or the application's class path. */
final class Includes
    implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
  private static final int MAX_DEPTH = 20;

  private final String source;
  private final @Nullable File file;
  private final int depth;

  private Includes(String source, @Nullable File file, int depth) {
    this.source = source;
    this.file = file;
    this.depth = depth;
  }

  /** Parses a settings file and what it includes. */
  static Config parse(File file, String text) {
    return new Includes(file.getPath(), file, 0).parse(text);
  }

  /** Parses text that may include nothing. */
  static Config parse(String source, String text) {
    return new Includes(source, null, 0).parse(text);
  }

  private Config parse(String text) {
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
      throw refusal("a URL cannot be included");
    }
    return includeFile(context, new File(name));
  }

  @Override
  public ConfigObject includeFile(ConfigIncludeContext context, File name) {
    if (file == null) {
      throw refusal("only the settings file can include another");
    }
    if (depth == MAX_DEPTH) {
      throw refusal("includes are nested over " + MAX_DEPTH + " deep; does a file include itself?");
    }
    File included = name.isAbsolute() ? name : new File(file.getParentFile(), name.getPath());
    if (!included.exists() && new File(included + ".conf").exists()) {
      included = new File(included + ".conf"); // HOCON lets the extension be left out
    }
    if (!included.exists() && context.parseOptions().getAllowMissing()) {
      return ConfigFactory.empty().root();
    }
    try {
      String text = SettingsFile.text(included);
      return new Includes(included.getPath(), included, depth + 1).parse(text).root();
    } catch (SettingsException e) {
      throw refusal("cannot include " + e.getMessage());
    }
  }

  @Override
  public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
    throw refusal("a URL cannot be included");
  }

  @Override
  public ConfigObject includeResources(ConfigIncludeContext context, String name) {
    throw refusal("the class path is the application's, so nothing can be included from it");
  }

  private ConfigException refusal(String cause) {
    return new ConfigException.Parse(ConfigOriginFactory.newSimple(source), cause);
  }
}
