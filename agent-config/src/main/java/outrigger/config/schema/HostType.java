package outrigger.config.schema;

import com.typesafe.config.ConfigUtil;

/** The name or address of a host, held as text and not resolved. */
final class HostType extends ValueType<String> {
  @Override
  String parse(String text) {
    if (!text.matches("[\\w.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\w:.%]*")) {
      throw expected("an address without a port, such as 127.0.0.1 or 0.0.0.0", text);
    }
    return text;
  }

  @Override
  public String render(String host) {
    return ConfigUtil.quoteString(host);
  }
}
