package outrigger.config.schema;

/** One of the modes, in any letter case. */
final class ModeType extends ValueType<Mode> {
  @Override
  Mode parse(String text) {
    for (Mode mode : Mode.values()) {
      if (text.equalsIgnoreCase(mode.name())) {
        return mode;
      }
    }
    throw expected("enforce, shadow or off", text);
  }
}
