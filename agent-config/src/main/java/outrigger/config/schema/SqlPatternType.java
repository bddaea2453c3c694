package outrigger.config.schema;

import com.typesafe.config.ConfigUtil;
import java.util.List;
import outrigger.config.match.SqlPattern;

/** A regular expression over SQL. Blanks at its ends are part of it. */
final class SqlPatternType extends ValueType<SqlPattern> {
  @Override
  public SqlPattern parse(List<String> words) {
    if (words.size() != 1) {
      throw new IllegalArgumentException(
          "takes one regular expression, not a list; join several with |");
    }
    return parse(words.get(0));
  }

  @Override
  SqlPattern parse(String text) {
    return SqlPattern.parse(text);
  }

  @Override
  public String render(SqlPattern pattern) {
    return ConfigUtil.quoteString(pattern.toString());
  }
}
