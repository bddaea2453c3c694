package outrigger.config.match;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A path with {@code *} for each segment that may be an id or a secret. */
public final class PathShape {
  private static final int MAX_SEGMENTS = 6;
  private static final Pattern WORD = Pattern.compile("[A-Za-z_][a-zA-Z_.-]{0,23}|v\\d{1,2}");

  private PathShape() {}

  /** Empty for the root. */
  public static String of(String path) {
    return Stream.of(path.split("/", -1))
        .filter(segment -> !segment.isEmpty())
        .limit(MAX_SEGMENTS)
        .map(segment -> WORD.matcher(segment).matches() ? "/" + segment : "/*")
        .collect(Collectors.joining());
  }
}
