package outrigger.config.schema;

import com.typesafe.config.ConfigUtil;
import outrigger.config.match.MatchPattern;

/** A match pattern. */
final class PatternType extends ValueType<MatchPattern> {
  @Override
  MatchPattern parse(String text) {
    return MatchPattern.parse(text);
  }

  @Override
  public String render(MatchPattern pattern) {
    return ConfigUtil.quoteString(pattern.toString());
  }
}
