package outrigger.cli;

import java.io.File;
import outrigger.config.Layers;
import outrigger.config.Settings;
import picocli.CommandLine.Parameters;

/** A command on a settings file, which it reads as the agent would. */
abstract class OnFile extends Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "The settings.")
  File file = new File("");

  final Settings settings() {
    if (file.getPath().isEmpty()) {
      throw misuse("FILE is empty");
    }
    Layers layers = Layers.load(file.getPath(), System.getProperties());
    if (!layers.error().isEmpty()) {
      throw new Failure(layers.error());
    }
    return layers.settings();
  }
}
