package outrigger.config.schema;

/** True or false, in any of HOCON's spellings. */
final class FlagType extends ValueType<Boolean> {
  @Override
  Boolean parse(String text) {
    if (!meansOn(text) && !meansOff(text)) {
      throw expected("true or false", text);
    }
    return meansOn(text);
  }
}
