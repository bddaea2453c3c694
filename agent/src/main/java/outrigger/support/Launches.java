package outrigger.support;

import java.util.Iterator;
import java.util.List;

/** Reads the command line of a process. */
public final class Launches {
  private static final String TAKES_A_WORD =
      "-cp|-classpath|-p|--(class-path|.*module-path|add-[a-z]+|limit-modules|patch-module|enable-native-access)";

  private Launches() {}

  /** Its jar, module, main class or file of arguments. The arguments may hold secrets. */
  public static String programOf(List<String> command) {
    Iterator<String> words = command.iterator();
    String launcher = words.next();
    while (launcher.endsWith("java") && words.hasNext()) {
      String word = words.next();
      if (word.matches(TAKES_A_WORD) && words.hasNext()) {
        words.next();
      } else if (!word.startsWith("-") || word.startsWith("--module=")) {
        return word;
      }
    }
    return launcher;
  }
}
