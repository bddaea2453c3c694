package outrigger.management;

import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** The names of the MBeans. */
public final class BeanNames {
  public static final ObjectName AGENT = parse("outrigger:type=Agent");

  private BeanNames() {}

  public static ObjectName of(String destination) {
    boolean plain =
        !destination.isEmpty() && destination.chars().noneMatch(c -> ",=:\"*?\n".indexOf(c) >= 0);
    return parse(
        "outrigger:type=Destination,name=" + (plain ? destination : ObjectName.quote(destination)));
  }

  private static ObjectName parse(String name) {
    try {
      return new ObjectName(name);
    } catch (MalformedObjectNameException e) {
      throw new IllegalStateException(e);
    }
  }
}
