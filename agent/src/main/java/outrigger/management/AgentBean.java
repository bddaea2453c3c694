package outrigger.management;

import java.io.IOException;
import outrigger.config.OverrideList;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Keys;
import outrigger.suggest.Draft;
import outrigger.support.Log;

/** The agent's MBean. */
final class AgentBean implements AgentMXBean, OwnerCommands {
  private final Control control;

  AgentBean(Control control) {
    this.control = control;
  }

  @Override
  public String getVersion() {
    return control.version;
  }

  @Override
  public String getConfigFile() {
    return control.settings.layers().file();
  }

  @Override
  public String getConfigError() {
    return control.settings.layers().error();
  }

  @Override
  public String getEffectiveConfig() {
    return control.settings.layers().settings().render();
  }

  @Override
  public String getOverrides() {
    return control.settings.renderOverrides();
  }

  @Override
  public String[] getInstrumented() {
    return control.coverage.instrumented();
  }

  @Override
  public String[] getUnprotected() {
    return control.coverage.unprotected();
  }

  @Override
  public long getInternalErrors() {
    return control.errors.count();
  }

  @Override
  public String[] getRecentEvents() {
    return control.destinations.engine.events.recent();
  }

  @Override
  public String[] getActiveAlerts() {
    return control.alerts.toArray(new String[0]);
  }

  @Override
  public String getMode() {
    return control.settings.layers().settings().mode().toString();
  }

  @Override
  public void setMode(String mode) {
    control.settings.set(null, Keys.MODE, mode);
  }

  @Override
  public void configure(String hocon) {
    control.settings.override(null, hocon, OverrideList.LASTING);
  }

  @Override
  public void clearOverrides() {
    control.settings.clearOverrides();
  }

  @Override
  public void configureFor(String hocon, long millis) {
    control.settings.override(null, hocon, DurationType.read(millis + "ms", false));
  }

  @Override
  public void reload() {
    if (getConfigFile().isEmpty()) {
      throw new IllegalArgumentException("the agent has no settings file");
    }
    String error = control.settings.reload();
    if (!error.isEmpty()) {
      throw new IllegalArgumentException(error);
    }
  }

  @Override
  public void useFile(String file) {
    control.settings.useFile(file);
  }

  @Override
  public void enableChaos() {
    control.settings.enableChaos();
  }

  @Override
  public void tryOut(String hocon) {
    control.settings.tryOut(hocon);
  }

  @Override
  public void joinChaos(String folder) {
    try {
      Rig.join(control, folder, false);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String[] getActiveFaults() {
    return control.destinations.engine.chaos.running().stream()
        .map(Log::printable)
        .toArray(String[]::new);
  }

  @Override
  public int stopFaults() {
    return control.destinations.engine.chaos.stop();
  }

  @Override
  public String suggest() {
    return Draft.of(control.destinations, control.settings.layers().written());
  }

  @Override
  public String status() {
    return Status.of(control);
  }

  @Override
  public String[] listCalls() {
    return CallList.of(control.destinations);
  }

  @Override
  public int abortCalls(long olderThanMillis) {
    long age = DurationType.read(olderThanMillis + "ms", true);
    return control.destinations.allWithCalls().stream()
        .mapToInt(each -> each.abortCalls(age))
        .sum();
  }

  @Override
  public int detach() {
    return control.exit.detach();
  }
}
