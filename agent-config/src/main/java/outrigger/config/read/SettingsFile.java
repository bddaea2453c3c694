package outrigger.config.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** Reads the settings file. */
public final class SettingsFile {
  private static final int MAX_BYTES = 1 << 20;

  private SettingsFile() {}

  public static Layer read(File file) throws SettingsException {
    String text = text(file);
    String start = file + ":1";
    try {
      Config written = Includes.parse(file, text);
      Node root = new Node(file.getPath(), written.resolve().root(), written.root());
      return LayerReader.read(outriggerBlock(root, start));
    } catch (ConfigException e) {
      if (looksLikeYaml(text)) {
        throw new SettingsException(
            start, "this is YAML; write HOCON, with braces around each block");
      }
      throw SyntaxErrors.explain(e, file.getPath());
    } catch (StackOverflowError e) {
      throw new SettingsException(start, "the settings are nested too deeply");
    }
  }

  static String text(File file) throws SettingsException {
    if (!file.isFile()) {
      throw new SettingsException(file.getPath(), file.exists() ? "not a file" : "no such file");
    }
    if (file.length() > MAX_BYTES) {
      throw new SettingsException(file.getPath(), "the file is larger than 1 MB");
    }
    try {
      String text = new String(Files.readAllBytes(file.toPath()), UTF_8);
      if (text.indexOf('\0') >= 0) {
        throw new SettingsException(file + ":1", "the file is not UTF-8 text; save it as UTF-8");
      }
      return text.replace("\r\n", "\n").replace('\r', '\n');
    } catch (IOException e) {
      throw new SettingsException(file.getPath(), "the file cannot be read: " + e);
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
