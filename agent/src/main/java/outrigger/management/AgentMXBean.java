package outrigger.management;

/** {@code outrigger:type=Agent}. Only plain types, so that a console needs no extra jar. */
@Described("The Outrigger agent: its settings and its health.")
public interface AgentMXBean {
  @Described("The agent's version.")
  String getVersion();

  @Described("The settings file, or empty.")
  String getConfigFile();

  @Described("Why the settings file was last refused, as file:line: cause. Empty once it is valid.")
  String getConfigError();

  @Described("Every setting in force, defaults included, as HOCON relative to outrigger.")
  String getEffectiveConfig();

  @Described(
      "The live overrides, as HOCON relative to outrigger, with the time that each has left.")
  String getOverrides();

  @Described(
      "The client libraries and drivers that the application has loaded and the agent has hooked.")
  String[] getInstrumented();

  @Described("The client libraries that the application has loaded and the agent cannot protect.")
  String[] getUnprotected();

  @Described(
      "Bugs in the agent itself. Each cost a call its protection, and each kind is logged once.")
  long getInternalErrors();

  @Described(
      "The last 100 changes of breakers and settings, aborts, faults and alerts, the oldest first.")
  String[] getRecentEvents();

  @Described("The alerts that hold now.")
  String[] getActiveAlerts();

  @Described("The faults that are being injected now, each with its destination.")
  String[] getActiveFaults();

  @Described(key = "mode", value = "Shadow and off overrule every destination.")
  String getMode();

  void setMode(String mode);

  @Described("Adds a live override. A bad one is refused and changes nothing.")
  void configure(
      @Described("HOCON relative to outrigger, such as: defaults.http.deadline = 5s") String hocon);

  @Described("Drops every live override, back to the settings file and the system properties.")
  void clearOverrides();

  @Described("Adds a live override that ends by itself.")
  void configureFor(
      @Described("HOCON relative to outrigger, such as: defaults.http.deadline = 5s") String hocon,
      @Described("How long it lasts.") long millis);

  @Described("Reads the settings file now. A bad one is refused and changes nothing.")
  void reload();

  @Described(
      reads = true,
      value = "Drafts a settings file, in shadow mode, from the traffic so far.")
  String suggest();

  @Described(reads = true, value = "Every attribute of the agent and of all destinations, as JSON.")
  String status();

  @Described(
      reads = true,
      value = "The calls in flight, the oldest first, with their threads and callers.")
  String[] listCalls();

  @Described("Ends calls in flight as a deadline would, with or without a rule, and counts them.")
  int abortCalls(@Described("Younger calls are spared.") long olderThanMillis);

  @Described("Ends every fault until it is set again, and counts those that were running.")
  int stopFaults();

  @Described("Removes the agent, and counts the calls in flight that go on without it.")
  int detach();
}
