package outrigger.config.read;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigOrigin;

/** Restates what the HOCON parser refuses as {@code file:line: cause}. */
final class SyntaxErrors {
  private SyntaxErrors() {}

  static SettingsException explain(ConfigException error, String source) {
    ConfigOrigin origin = error.origin();
    String message = String.valueOf(error.getMessage());
    if (origin == null) {
      return new SettingsException(source, message);
    }
    String prefix = origin.description() + ": ";
    String cause = message.startsWith(prefix) ? message.substring(prefix.length()) : message;
    // The parser's long hint in brackets also recommends renaming the file to .properties.
    int hint = cause.indexOf(" (if you intended");
    if (hint >= 0) {
      cause =
          cause.substring(0, hint) + "; a URL or other text with punctuation needs double quotes";
    }
    if (cause.contains("expecting a close parentheses") && cause.contains("end of file")) {
      cause = "the text ends inside a block: a } is missing"; // the parser's words are misleading
    }
    return new SettingsException(Node.where(origin), cause);
  }
}
