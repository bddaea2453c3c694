package outrigger.config.schema;

import com.typesafe.config.ConfigUtil;
import java.util.List;

/** Text that is taken as it stands. */
public final class TextType extends ValueType<String> {
  static final TextType ANY = new TextType("(?s).*", "text");
  static final TextType SQL_STATE =
      new TextType("[0-9A-Z]{5}", "five digits or capitals, such as \"40001\"");

  private final String shape;
  private final String what;

  private TextType(String shape, String what) {
    this.shape = shape;
    this.what = what;
  }

  @Override
  public String parse(List<String> words) {
    return parse(words.get(0));
  }

  @Override
  String parse(String text) {
    if (!text.matches(shape)) {
      throw expected(what, text);
    }
    return text;
  }

  @Override
  public String render(String text) {
    return ConfigUtil.quoteString(text);
  }
}
