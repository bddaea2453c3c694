package outrigger.config.experiment;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.config.read.Node;
import outrigger.config.read.SettingsException;
import outrigger.config.read.UnknownKeys;

/** The members of one block of an experiment, which has no others than those named. */
final class Members {
  private final Node block;
  private final Map<String, Node> byName = new HashMap<>();

  Members(Node block, String... allowed) throws SettingsException {
    this.block = block;
    for (Node member : block.members()) {
      requireAmong(member, Arrays.asList(allowed));
      byName.put(member.name, member);
    }
  }

  static void requireAmong(Node member, List<String> allowed) throws SettingsException {
    if (!allowed.contains(member.name)) {
      throw member.error(UnknownKeys.suggestion(member.name, allowed));
    }
  }

  /** Reads a plain value. The parser throws {@link IllegalArgumentException} for a bad one. */
  @SuppressWarnings("UnusedException")
  static <T> T parse(Node node, Function<String, T> parser) throws SettingsException {
    try {
      return parser.apply(node.text().trim());
    } catch (IllegalArgumentException e) {
      throw node.error(node.name + ": " + e.getMessage());
    }
  }

  @Nullable Node get(String name) {
    return byName.get(name);
  }

  Node require(String name, String example) throws SettingsException {
    Node member = byName.get(name);
    if (member == null) {
      throw block.error(name + " is missing, as in " + name + " = " + example);
    }
    return member;
  }

  <T> T read(String name, T usual, Function<String, T> parser) throws SettingsException {
    Node member = byName.get(name);
    return member == null ? usual : parse(member, parser);
  }
}
