package outrigger.config.schema;

import com.typesafe.config.ConfigUtil;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The headers of a response. Its words are names and values in turn. */
public final class HeadersType extends ValueType<Map<String, String>> {
  @Override
  public Map<String, String> parse(List<String> words) {
    if (words.size() % 2 != 0) {
      return parse(words.get(0));
    }
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < words.size(); i += 2) {
      String name = words.get(i);
      if (!name.matches("[\\w!#$%&'*+.^`|~-]+")) {
        throw expected("the name of a header", name);
      }
      if (name.matches("(?i)content-(length|encoding)|transfer-encoding")) {
        throw new IllegalArgumentException(
            name + " cannot be set, since the body is sent as it is");
      }
      if (!words.get(i + 1).matches("[\\t -~]*")) {
        throw new IllegalArgumentException(
            "the value of "
                + name
                + " has a line break, or another character that is not plain ASCII");
      }
      headers.put(name, words.get(i + 1).trim());
    }
    return Collections.unmodifiableMap(headers);
  }

  @Override
  Map<String, String> parse(String text) {
    throw expected("a block of names and values", text);
  }

  @Override
  public String render(Map<String, String> headers) {
    StringJoiner block = new StringJoiner(", ", "{ ", " }").setEmptyValue("{}");
    for (Map.Entry<String, String> header : headers.entrySet()) {
      block.add(
          ConfigUtil.joinPath(header.getKey()) + " = " + ConfigUtil.quoteString(header.getValue()));
    }
    return block.toString();
  }
}
