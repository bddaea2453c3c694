package outrigger.weave;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Methods of the shapes that a template must cope with. */
public class Sample implements Supplier<List<Object>> {
  private final List<Object> seen = new ArrayList<>();

  public static double sum(long first, double second) {
    return first + second;
  }

  @Override
  public List<Object> get() {
    return seen;
  }

  /** It begins with a loop, changes its arguments, holds a monitor and catches an exception. */
  public long countDown(long from, String name) {
    while (from > 1) {
      from--;
    }
    synchronized (this) {
      try {
        seen.add(name);
        name = null;
        return name.length();
      } catch (NullPointerException e) {
        return from;
      }
    }
  }

  public void fail(boolean really) throws IOException {
    seen.add("ran");
    if (really) {
      throw new IOException("its own");
    }
  }

  public String echo(int ignored, String last) {
    return last;
  }

  public int parse(String text) {
    return text.isEmpty() ? 0 : Integer.parseInt(text);
  }

  public String join(long first, String second, boolean third) {
    return first + second + third;
  }

  public long twice(long value) {
    return 2 * value;
  }
}
