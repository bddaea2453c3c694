package outrigger.chaos;

import java.io.StringWriter;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes XML or HTML. Whatever it is given stays text. */
final class Markup {
  private final StringWriter text = new StringWriter();
  private final XMLStreamWriter xml;

  /** Takes the first line, which is written as it is. */
  Markup(String prologue) throws XMLStreamException {
    text.append(prologue).append('\n');
    xml = XMLOutputFactory.newInstance().createXMLStreamWriter(text);
  }

  /** Takes names and values of attributes in turn. {@link #close} must follow. */
  Markup open(String name, Object... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    return with(attributes);
  }

  Markup empty(String name, Object... attributes) throws XMLStreamException {
    xml.writeEmptyElement(name);
    return with(attributes);
  }

  Markup element(String name, String content, Object... attributes) throws XMLStreamException {
    open(name, attributes).xml.writeCharacters(legal(content));
    return close();
  }

  Markup close() throws XMLStreamException {
    xml.writeEndElement();
    xml.writeCharacters("\n");
    return this;
  }

  String end() throws XMLStreamException {
    xml.writeEndDocument();
    xml.close();
    return text.toString();
  }

  private Markup with(Object... attributes) throws XMLStreamException {
    for (int i = 0; i < attributes.length; i += 2) {
      Object value = attributes[i + 1];
      xml.writeAttribute(
          attributes[i].toString(),
          value instanceof Double
              ? String.format(Locale.ROOT, "%.1f", (Double) value)
              : legal(value.toString()));
    }
    return this;
  }

  /** XML has no way to write these. */
  private static String legal(String content) {
    return content.replaceAll("[\\x00-\\x08\\x0B-\\x1F\\p{Cs}\\uFFFE\\uFFFF]", "?");
  }
}
