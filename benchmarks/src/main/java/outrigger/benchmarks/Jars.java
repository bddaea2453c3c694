package outrigger.benchmarks;

/** What the build leaves for the benchmarks, relative to the project's root. */
final class Jars {
  static final String SETTINGS = "benchmarks/outrigger.conf";
  static final String WATCHING = "-javaagent:agent/target/outrigger.jar";
  static final String PROTECTING = WATCHING + "=" + SETTINGS;
  static final String TARGET = "benchmarks/target/";

  private Jars() {}
}
