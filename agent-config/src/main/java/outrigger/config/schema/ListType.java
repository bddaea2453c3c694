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
      // As a property is typed: 502,503. Only a pattern can hold a comma of its own.
      for (String each :
          element instanceof PatternType ? new String[] {word} : word.split(",", -1)) {
        values.add(element.parse(each.trim()));
      }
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
