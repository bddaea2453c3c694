package outrigger.config.match;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;

/** Matches whole segments from the start of a path; {@code *} is any one segment. */
final class PathPattern implements Comparable<PathPattern> {
  static final String ANY = "*";
  private static final int MAX_SEGMENTS = 50;

  final List<String> segments = new ArrayList<>();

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
    if (segments.size() > MAX_SEGMENTS) {
      throw new IllegalArgumentException("a path has over " + MAX_SEGMENTS + " segments");
    }
  }

  int length() {
    return segments.size();
  }

  boolean matches(String path) {
    int end = 0;
    for (int i = 0; i < segments.size(); i++) {
      int start = startOfSegment(path, end);
      end = endOfSegment(path, start);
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

  static int startOfSegment(String path, int from) {
    int start = from;
    while (start < path.length() && path.charAt(start) == '/') {
      start++;
    }
    return start;
  }

  static int endOfSegment(String path, int start) {
    return JdbcUrl.indexOfAny(path, "/?#", start);
  }

  private static boolean segmentMatches(String segment, String path, int start, int end) {
    return segment.equals(ANY) || decoded(path.substring(start, end)).equals(segment);
  }

  static String decoded(String segment) {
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
