package outrigger.benchmarks;

import java.util.List;

/** What the build leaves for the benchmarks, relative to the project's root. */
final class Jars {
  static final String SETTINGS = "benchmarks/outrigger.conf";
  static final String AGENT = "agent/target/outrigger.jar";
  static final String WATCHING = "-javaagent:" + AGENT;
  static final String PROTECTING = WATCHING + "=" + SETTINGS;
  static final String TARGET = "benchmarks/target/";
  static final String JAVA = System.getProperty("java.home") + "/bin/java";
  static final List<String> STEADY_HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

  private Jars() {}
}
