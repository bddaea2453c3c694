package outrigger.engine.traffic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.config.match.MatchPattern;
import outrigger.config.match.PathShape;

/** Finds a destination's long polls, downloads and streams. It costs nothing until one is seen. */
public final class SlowPaths {
  private static final int MAX_KEPT = 8;

  /** The longest first, as the settings would match them. */
  private volatile SlowPath[] known = {};

  /** Notes a successful call, which spent so much of its time on the response's body. */
  public void add(Address address, long duration, long inBody, boolean endless) {
    SlowPath path = endless || duration >= SlowPath.SLOW ? follow(address) : find(address);
    if (path != null && !path.add(duration, inBody, endless)) {
      forget(path);
    }
  }

  public List<SlowPath> all() {
    return Arrays.asList(known.clone());
  }

  private @Nullable SlowPath find(Address address) {
    for (SlowPath path : known) {
      if (path.pattern.matches(address)) {
        return path;
      }
    }
    return null;
  }

  private synchronized @Nullable SlowPath follow(Address address) {
    String shape = address.origin() + PathShape.of(address.path());
    List<SlowPath> all = new ArrayList<>(all());
    if (all.stream().noneMatch(path -> path.pattern.toString().equals(shape))) {
      if (all.size() == MAX_KEPT) {
        all.stream().filter(path -> !path.isHabitual()).findFirst().ifPresent(all::remove);
      }
      try {
        all.add(new SlowPath(MatchPattern.parse(shape)));
      } catch (IllegalArgumentException oddHost) {
        return null;
      }
      all.sort(Comparator.comparingInt(path -> -path.pattern.toString().length()));
      if (all.size() <= MAX_KEPT) {
        known = all.toArray(new SlowPath[0]);
      }
    }
    return find(address);
  }

  private synchronized void forget(SlowPath gone) {
    known = Stream.of(known).filter(path -> path != gone).toArray(SlowPath[]::new);
  }
}
