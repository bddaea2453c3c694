package outrigger.config;

import java.io.File;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;
import outrigger.config.read.SettingsFile;
import outrigger.config.read.Sources;
import outrigger.config.read.SystemProperties;

/** The file and the system properties as they were read at one time, or why they were refused. */
public final class Reading {
  public final String file;

  /** {@code file:line: cause}, or empty. */
  public final String error;

  final Sources sources = new Sources();

  /** Null where there is an error. */
  final @Nullable Composition alone;

  /** Takes a path, or empty for none, and the properties of those layers. */
  public Reading(String file, Layers layers) {
    this(file, layers.properties(), layers.sources());
  }

  Reading(String file, Properties properties, Sources before) {
    this.file = file;
    Composition read = null;
    String why = "";
    try {
      Layer fromProperties = SystemProperties.read(properties, sources);
      Layer fromFile = file.isEmpty() ? Layer.EMPTY : SettingsFile.read(new File(file), sources);
      sources.requireNoneEmptiedSince(before);
      read = new Composition(fromFile.under(fromProperties));
    } catch (SettingsException e) {
      why = String.valueOf(e.getMessage());
    }
    alone = read;
    error = why;
  }
}
