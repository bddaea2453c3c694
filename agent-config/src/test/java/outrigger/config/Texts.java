package outrigger.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import outrigger.config.read.Overrides;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.Protocol;

/** Settings from text, for tests. */
final class Texts {
  private Texts() {}

  static Settings settings(String hocon) throws SettingsException {
    return new Settings(Overrides.read(hocon));
  }

  static Policies http(String ofDestination) throws SettingsException {
    return settings("destinations.d { match = a.test\n" + ofDestination + "\n}")
        .policies("d", Protocol.HTTP);
  }

  static Layers load(Path folder, String content, String... properties) throws IOException {
    Path file = Files.write(folder.resolve("outrigger.conf"), content.getBytes(UTF_8));
    Properties given = new Properties();
    for (String property : properties) {
      given.setProperty(property.split("=", 2)[0], property.split("=", 2)[1]);
    }
    return Layers.load(file.toString(), given);
  }
}
