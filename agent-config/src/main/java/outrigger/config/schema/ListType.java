package outrigger.config.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** A list of values. A single value stands for a list of one. */
final class ListType<T> extends ValueType<List<T>> {
  private final ValueType<T> element;

  ListType(ValueType<T> element) {
    this.element = element;
  }

  @Override
  public List<T> parse(List<String> words) {
    List<T> values = new ArrayList<>();
    for (String word : words) {
      values.add(element.parse(word.trim()));
    }
    return Collections.unmodifiableList(values);
  }

  @Override
  List<T> parse(String text) {
    return parse(Collections.singletonList(text));
  }

  @Override
  public String render(List<T> values) {
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (T value : values) {
      list.add(element.render(value));
    }
    return list.toString();
  }
}
