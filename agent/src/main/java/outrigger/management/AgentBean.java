package outrigger.management;

import outrigger.config.schema.Keys;

/** The agent's MBean. */
final class AgentBean implements AgentMXBean {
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
    return control.layers().file();
  }

  @Override
  public String getConfigError() {
    return control.layers().error();
  }

  @Override
  public String getEffectiveConfig() {
    return control.layers().settings().render();
  }

  @Override
  public String getOverrides() {
    return control.layers().overrides().render();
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
  public String getMode() {
    return control.layers().settings().mode().toString();
  }

  @Override
  public void setMode(String mode) {
    control.set(null, Keys.MODE, mode);
  }

  @Override
  public void configure(String hocon) {
    control.override(null, hocon);
  }

  @Override
  public void clearOverrides() {
    control.clearOverrides();
  }
}
