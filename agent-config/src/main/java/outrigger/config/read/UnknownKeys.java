package outrigger.config.read;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import outrigger.config.schema.Key;
import outrigger.config.schema.Key.Scope;
import outrigger.config.schema.Keys;

/** Explains a key that is not valid where it stands, and names the nearest one that is. */
public final class UnknownKeys {
  private UnknownKeys() {}

  static String unknown(String path, Scope place) {
    Set<String> valid = new LinkedHashSet<>();
    if (place == Scope.TOP) {
      if (path.equals("outrigger")) {
        return "this text is already relative to outrigger, so leave that key out";
      }
      valid.addAll(Arrays.asList(LayerReader.DEFAULTS, LayerReader.DESTINATIONS));
    }
    for (Key<?> key : Keys.all()) {
      if (LayerReader.isAllowed(key, place)) {
        valid.add(key.path());
        valid.add(key.path().substring(0, Math.max(0, key.path().lastIndexOf('.'))));
      }
    }
    valid.remove("");
    // What most other tools call it, and nearer in its letters to keys that do less.
    boolean meansDeadline = place != Scope.TOP && path.equalsIgnoreCase("timeout");
    return suggestion(path, meansDeadline ? Collections.singleton(Keys.DEADLINE.path()) : valid);
  }

  /** Refuses a top-level key of the file that was surely meant for the agent. */
  static void checkOutsideBlock(Node member) throws SettingsException {
    List<String> ours =
        Arrays.asList(
            LayerReader.DEFAULTS,
            LayerReader.DESTINATIONS,
            Keys.MODE.path(),
            Keys.MAX_DISCOVERED.path(),
            Keys.PROMETHEUS.path(),
            "chaos");
    if (ours.contains(member.name)) {
      throw member.error(member.name + " stands outside the outrigger { ... } block");
    }
    if (edits(member.name.toLowerCase(Locale.ROOT), "outrigger") <= 2) {
      throw member.error(suggestion(member.name, Collections.singleton("outrigger")));
    }
  }

  static String underDefaults(String name) {
    if (Keys.find(name) != null) {
      return name + " belongs under defaults.http or defaults.jdbc";
    }
    return suggestion("defaults." + name, Arrays.asList("defaults.http", "defaults.jdbc"));
  }

  static String misplaced(Key<?> key) {
    switch (key.scope()) {
      case TOP:
        return key + " belongs directly under outrigger";
      case DESTINATION:
        return key + " belongs in a destination, under destinations.NAME";
      default:
        return key + " belongs under defaults.http, defaults.jdbc or destinations.NAME";
    }
  }

  public static String suggestion(String path, Collection<String> valid) {
    String typed = path.toLowerCase(Locale.ROOT);
    String nearest =
        Collections.min(
            valid,
            Comparator.comparingDouble((String key) -> remoteness(typed, key))
                .thenComparingInt(key -> edits(typed, key)));
    return "unknown key \"" + path + "\"; did you mean \"" + nearest + "\"?";
  }

  /** A key may be misspelt, cut short, or written at the wrong depth. */
  private static double remoteness(String typed, String key) {
    String typedLeaf = typed.substring(typed.lastIndexOf('.') + 1);
    String leaf = key.substring(key.lastIndexOf('.') + 1);
    boolean sameBlock = key.startsWith(typed.substring(0, typed.length() - typedLeaf.length()));
    double misspelling =
        (double) edits(typedLeaf, leaf) / Math.max(typedLeaf.length(), leaf.length());
    double ofLeaf = leaf.contains(typedLeaf) ? misspelling / 2 : misspelling;
    return sameBlock ? ofLeaf : ofLeaf + 0.3;
  }

  /** The Levenshtein distance. */
  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
