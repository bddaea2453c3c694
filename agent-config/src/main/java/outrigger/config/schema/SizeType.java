package outrigger.config.schema;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueFactory;

/** A number of bytes, with or without one of HOCON's units. */
final class SizeType extends ValueType<Long> {
  private static final String EXPECTED = "a size, such as 100 or 4KiB";

  @Override
  @SuppressWarnings("UnusedException") // its message names a key that does not exist
  Long parse(String text) {
    if (!text.matches("\\d{1,15}(\\.\\d{1,9})? ?[a-zA-Z]{0,10}")) {
      throw expected(EXPECTED, text);
    }
    try {
      return ConfigValueFactory.fromAnyRef(text.replaceFirst("KB$", "kB"))
          .atKey("size")
          .getBytes("size");
    } catch (ConfigException e) {
      throw expected(EXPECTED, text);
    }
  }
}
