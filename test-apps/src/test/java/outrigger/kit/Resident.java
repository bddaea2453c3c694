package outrigger.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * An application that runs static methods on request, each on a thread of its own. A request is a
 * line with a number, a class, a method and its arguments, between tabs.
 */
public final class Resident {
  private static WeakReference<ClassLoader> agentsLoader;

  private Resident() {}

  public static void main(String[] none) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split("\t", -1);
      new Thread(() -> System.out.println(words[0] + "\t" + answer(words)), "request-" + words[0])
          .start();
    }
    System.exit(0);
  }

  public static String pid() {
    return ManagementFactory.getRuntimeMXBean().getName().replaceFirst("@.*", "");
  }

  public static String get(String url) throws IOException {
    return String.valueOf(((HttpURLConnection) new URL(url).openConnection()).getResponseCode());
  }

  public static String attribute(String bean, String name) throws JMException {
    return String.valueOf(Bean.server().getAttribute(new ObjectName(bean), name));
  }

  public static boolean noteAgent() {
    Thread own = agentsThreads().findFirst().get();
    agentsLoader =
        new WeakReference<>(own.getUncaughtExceptionHandler().getClass().getClassLoader());
    return agentsLoader.get() != Resident.class.getClassLoader();
  }

  /** What is left of the agent that was noted. */
  public static List<Object> leftovers() throws JMException {
    System.gc();
    List<Object> left =
        new ArrayList<>(Bean.server().queryNames(new ObjectName("outrigger:*"), null));
    agentsThreads().forEach(left::add);
    if (agentsLoader.get() != null) {
      left.add("its class loader");
    }
    return left;
  }

  private static Stream<Thread> agentsThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("outrigger-"));
  }

  private static String answer(String[] words) {
    Object answer;
    try {
      Class<?>[] types = new Class<?>[words.length - 3];
      Arrays.fill(types, String.class);
      Method method = Class.forName(words[1]).getMethod(words[2], types);
      answer = method.invoke(null, (Object[]) Arrays.copyOfRange(words, 3, words.length));
    } catch (ReflectiveOperationException e) {
      answer = e.getCause() != null ? e.getCause() : e;
    }
    return String.valueOf(answer).replace('\n', ' ');
  }
}
