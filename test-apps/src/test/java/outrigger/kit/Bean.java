package outrigger.kit;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** One of the agent's MBeans in this JVM, used as a console would use it. */
public final class Bean {
  public static final Bean AGENT = new Bean("outrigger:type=Agent");

  private static final AtomicInteger DESTINATIONS = new AtomicInteger();

  private final String name;

  private Bean(String name) {
    this.name = name;
  }

  /** Takes the name as it stands in the ObjectName, so quoted where it must be. */
  public static Bean destination(String name) {
    return new Bean("outrigger:type=Destination,name=" + name);
  }

  /** Adds a destination that lasts until the test ends. */
  public static Bean protect(String match, String policies) {
    String name = "dep" + DESTINATIONS.incrementAndGet();
    AGENT.configure("destinations." + name + " { match = \"" + match + "\"\n" + policies + "\n}");
    return destination(name);
  }

  public static MBeanServer server() {
    return ManagementFactory.getPlatformMBeanServer();
  }

  public ObjectName name() {
    return unchecked(() -> new ObjectName(name));
  }

  public Object get(String attribute) {
    return unchecked(() -> server().getAttribute(name(), attribute));
  }

  public long count(String attribute) {
    return ((Number) get(attribute)).longValue();
  }

  public List<Integer> counts(String... attributes) {
    return Stream.of(attributes)
        .map(attribute -> (int) count(attribute))
        .collect(Collectors.toList());
  }

  public void set(String attribute, Object value) {
    unchecked(
        () -> {
          server().setAttribute(name(), new Attribute(attribute, value));
          return null;
        });
  }

  public Object invoke(String operation) {
    return unchecked(() -> server().invoke(name(), operation, null, null));
  }

  public static String calls() {
    return String.join("\n", (String[]) AGENT.invoke("listCalls"));
  }

  public int abortCalls(long olderThanMillis) {
    return (Integer)
        unchecked(
            () ->
                server()
                    .invoke(
                        name(),
                        "abortCalls",
                        new Object[] {olderThanMillis},
                        new String[] {"long"}));
  }

  public void configure(String hocon) {
    unchecked(
        () ->
            server()
                .invoke(
                    name(),
                    "configure",
                    new Object[] {hocon},
                    new String[] {String.class.getName()}));
  }

  private static <T> T unchecked(Callable<T> access) {
    try {
      return access.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
