package outrigger.config.schema;

/** A policy's own key: writing its block switches it on, and {@code off} switches it off. */
final class SwitchType extends ValueType<Boolean> {
  static final SwitchType INSTANCE = new SwitchType();

  private SwitchType() {}

  @Override
  Boolean parse(String text) {
    if (meansOff(text)) {
      return false;
    }
    if (meansOn(text)) {
      return true;
    }
    throw expected("a block in braces, or off", text);
  }

  @Override
  public String render(Boolean on) {
    return on ? "{}" : "off";
  }
}
