package outrigger.management;

/** {@code outrigger:type=Agent}. Only plain types, so that a console needs no extra jar. */
@Described("The Outrigger agent: its settings and its health.")
public interface AgentMXBean {
  @Described("The agent's version.")
  String getVersion();

  @Described("The settings file, or empty.")
  String getConfigFile();

  @Described(
      "Why the settings were refused at start-up, as file:line: cause. Empty when they were not.")
  String getConfigError();

  @Described("Every setting in force, defaults included, as HOCON relative to outrigger.")
  String getEffectiveConfig();

  @Described("The live overrides, as HOCON relative to outrigger.")
  String getOverrides();

  @Described(
      "The client libraries and drivers that the application has loaded and the agent has hooked.")
  String[] getInstrumented();

  @Described("The client libraries that the application has loaded and the agent cannot protect.")
  String[] getUnprotected();

  @Described(
      "Bugs in the agent itself. Each cost a call its protection, and each kind is logged once.")
  long getInternalErrors();

  @Described(key = "mode", value = "Off overrules every destination.")
  String getMode();

  void setMode(String mode);

  @Described("Adds a live override. A bad one is refused and changes nothing.")
  void configure(
      @Described("HOCON relative to outrigger, such as: defaults.http.deadline = 5s") String hocon);

  @Described("Drops every live override, back to the settings file and the system properties.")
  void clearOverrides();
}
