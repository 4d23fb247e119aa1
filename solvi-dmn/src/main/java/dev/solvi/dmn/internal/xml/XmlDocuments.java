package dev.solvi.dmn.internal.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Reads and writes XML with the JDK's own parser, whatever the project brings. */
public final class XmlDocuments {
  private static final int MAX_DEPTH = 200;

  private XmlDocuments() {}

  /**
   * Returns a document's root.
   *
   * @throws BadXmlException also for a DOCTYPE, without which there can be no entity
   */
  public static XmlElement read(byte[] content) {
    var builder = new TreeBuilder();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      XMLReader reader = factory.newSAXParser().getXMLReader();
      reader.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      reader.setProperty("http://xml.org/sax/properties/lexical-handler", builder);
      reader.setContentHandler(builder);
      reader.setErrorHandler(builder);
      reader.parse(new InputSource(new ByteArrayInputStream(content)));
    } catch (SAXException | IOException e) {
      int line = e instanceof SAXParseException place ? place.getLineNumber() : 1;
      throw new BadXmlException(line, "it is not well-formed XML: " + e.getMessage());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    return builder.open.element().children.get(0);
  }

  public static byte[] write(XmlElement root) {
    var text = new StringWriter();
    try {
      XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      write(root, out);
      out.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text.toString().getBytes(UTF_8);
  }

  private static void write(XmlElement element, XMLStreamWriter out) throws XMLStreamException {
    out.writeStartElement(element.tag());
    for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
      out.writeAttribute(attribute.getKey(), attribute.getValue());
    }
    out.writeCharacters(element.children().isEmpty() ? element.text() : "\n");
    for (XmlElement child : element.children()) {
      write(child, out);
    }
    out.writeEndElement();
  }

  private record Open(
      Map<String, String> attributes, StringBuilder text, List<XmlElement> children, int line) {
    Open(int line) {
      this(new LinkedHashMap<>(), new StringBuilder(), new ArrayList<>(), line);
    }
  }

  private static final class TreeBuilder extends DefaultHandler2 {
    final Deque<Open> open = new ArrayDeque<>(List.of(new Open(0)));
    private @Nullable Locator locator;

    private int line() {
      return locator == null ? 1 : locator.getLineNumber();
    }

    @Override
    public void setDocumentLocator(Locator locator) {
      this.locator = locator;
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) {
      throw new BadXmlException(line(), "it has a DOCTYPE, which may read other files; remove it");
    }

    @Override
    public void startElement(String uri, String local, String tag, Attributes attributes) {
      if (open.size() > MAX_DEPTH) {
        throw new BadXmlException(line(), "it is nested more than " + MAX_DEPTH + " deep");
      }
      var element = new Open(line());
      for (int i = 0; i < attributes.getLength(); i++) {
        element.attributes.put(attributes.getQName(i), attributes.getValue(i));
      }
      open.push(element);
    }

    @Override
    public void characters(char[] text, int start, int length) {
      open.element().text.append(text, start, length);
    }

    @Override
    public void endElement(String uri, String local, String tag) {
      Open done = open.pop();
      open.element()
          .children
          .add(
              new XmlElement(tag, done.attributes, done.text.toString(), done.children, done.line));
    }
  }
}
