package outrigger.config;

import java.io.File;
import java.util.Properties;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;
import outrigger.config.read.SettingsFile;
import outrigger.config.read.SystemProperties;

/** The file, the system properties and the live overrides, the later winning. Immutable. */
public final class Layers {
  private final String file;
  private final String error;
  private final Layer startUp;
  private final Layer overrides;
  private final Settings settings;

  private Layers(String file, String error, Layer startUp, Layer overrides)
      throws SettingsException {
    this.file = file;
    this.error = error;
    this.startUp = startUp;
    this.overrides = overrides;
    settings = new Settings(startUp.under(overrides));
  }

  /**
   * Reads the settings at start-up. If they are invalid, no policy applies and {@link #error} says
   * why.
   *
   * @param file a path, or empty for none
   */
  public static Layers load(String file, Properties properties) {
    try {
      Layer fromProperties = SystemProperties.read(properties);
      Layer fromFile = file.isEmpty() ? Layer.EMPTY : SettingsFile.read(new File(file));
      return new Layers(file, "", fromFile.under(fromProperties), Layer.EMPTY);
    } catch (SettingsException e) {

      return knownToBeValid(
          file, String.valueOf(e.getMessage()), SystemProperties.readMode(properties));
    }
  }

  /** Adds an override to the earlier ones, if all the settings are valid with it. */
  public Layers with(Layer override) throws SettingsException {
    return new Layers(file, error, startUp, overrides.under(override));
  }

  public Layers withoutOverrides() {
    return knownToBeValid(file, error, startUp);
  }

  public String file() {
    return file;
  }

  /** {@code file:line: cause}, or empty. */
  public String error() {
    return error;
  }

  public Layer overrides() {
    return overrides;
  }

  public Settings settings() {
    return settings;
  }

  private static Layers knownToBeValid(String file, String error, Layer startUp) {
    try {
      return new Layers(file, error, startUp, Layer.EMPTY);
    } catch (SettingsException e) {
      throw new IllegalStateException(e);
    }
  }
}
