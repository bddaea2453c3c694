package outrigger.config.match;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;

/** Matches whole segments from the start of a path; {@code *} is any one segment. */
final class PathPattern implements Comparable<PathPattern> {
  private static final String ANY = "*";

  private final List<String> segments = new ArrayList<>();

  PathPattern(String path) {
    for (String segment : path.split("/", -1)) {
      if (segment.contains(ANY) && !segment.equals(ANY)) {
        throw new IllegalArgumentException(
            "in a path, * stands for one whole segment, and longer paths match without it");
      }
      if (!segment.isEmpty()) {
        segments.add(decoded(segment));
      }
    }
  }

  int length() {
    return segments.size();
  }

  boolean matches(String path) {
    int end = 0;
    for (int i = 0; i < segments.size(); i++) {
      int start = end;
      while (start < path.length() && path.charAt(start) == '/') {
        start++;
      }
      end = JdbcUrl.indexOfAny(path, "/?#", start);
      if (end == start || !segmentMatches(segments.get(i), path, start, end)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Of two patterns of one length, the first to have a name where the other has * is the lesser.
   */
  @Override
  public int compareTo(PathPattern other) {
    for (int i = 0; i < Math.min(length(), other.length()); i++) {
      int order = Boolean.compare(segments.get(i).equals(ANY), other.segments.get(i).equals(ANY));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  @Override
  public String toString() {
    return String.join("/", segments);
  }

  private static boolean segmentMatches(String segment, String path, int start, int end) {
    if (segment.equals(ANY)
        || (end - start == segment.length() && path.startsWith(segment, start))) {
      return true;
    }
    return path.indexOf('%', start) >= 0 && decoded(path.substring(start, end)).equals(segment);
  }

  private static String decoded(String segment) {
    if (segment.indexOf('%') < 0) {
      return segment;
    }
    try {
      return URLDecoder.decode(segment.replace("+", "%2B"), "UTF-8");
    } catch (UnsupportedEncodingException | IllegalArgumentException e) {
      return segment; // a stray % is just a character
    }
  }
}
