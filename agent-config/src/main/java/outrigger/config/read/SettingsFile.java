package outrigger.config.read;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import java.io.File;
import java.util.regex.Pattern;

/** Reads the settings file. */
public final class SettingsFile {

  private SettingsFile() {}

  public static Layer read(File file, Sources sources) throws SettingsException {
    return LayerReader.read(outriggerBlock(parse(file, sources), file + ":1"), sources);
  }

  /** Parses any HOCON file, with what it includes. */
  public static Node parse(File file, Sources sources) throws SettingsException {
    String text = sources.text(file);
    String start = file + ":1";
    try {
      Config written = Includes.parse(file, text, sources);
      Node root = new Node(file.getPath(), written.resolve().root(), written.root());
      root.checkNesting();
      return root;
    } catch (ConfigException e) {
      if (looksLikeYaml(text)) {
        throw new SettingsException(
            start, "this is YAML; write HOCON, with braces around each block");
      }
      throw SyntaxErrors.explain(e, file.getPath());
    } catch (StackOverflowError e) {
      throw new SettingsException(start, Node.TOO_DEEP);
    }
  }

  /** Other top-level keys are free for substitutions, unless a misplaced brace put them there. */
  private static Node outriggerBlock(Node root, String start) throws SettingsException {
    Node block = null;
    for (Node member : root.members()) {
      if (member.name.equals("outrigger")) {
        block = member;
      } else {
        UnknownKeys.checkOutsideBlock(member);
      }
    }
    if (block == null) {
      throw new SettingsException(start, "the file has no outrigger { ... } block");
    }
    return block;
  }

  /** A line that ends in a colon, and then an indented line with a key and a colon. */
  private static boolean looksLikeYaml(String text) {
    return Pattern.compile("(?m)^\\uFEFF?[\\w-]++:\\h*+\\R(?:\\h*+(?:#.*+)?\\R)*+\\h++[\\w-]++:")
        .matcher(text)
        .find();
  }
}
