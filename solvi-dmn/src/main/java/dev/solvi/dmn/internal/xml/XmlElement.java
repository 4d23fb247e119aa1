package dev.solvi.dmn.internal.xml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An element with all that is inside it. Two are equal only if they are the same. Immutable. */
public final class XmlElement {
  private final String tag;
  private final String name;
  private final Map<String, String> attributes;
  private final String text;
  private final List<XmlElement> children;
  private final int line;

  /** The tag and the attributes have their prefixes, and namespaces are among the attributes. */
  XmlElement(
      String tag,
      Map<String, String> attributes,
      String text,
      List<XmlElement> children,
      int line) {
    this.tag = tag;
    this.name = withoutPrefix(tag);
    this.attributes = attributes;
    this.text = text;
    this.children = children;
    this.line = line;
  }

  public static String withoutPrefix(String qualified) {
    return qualified.substring(qualified.indexOf(':') + 1);
  }

  String tag() {
    return tag;
  }

  /** Returns the name without its prefix. */
  public String name() {
    return name;
  }

  public boolean is(String other) {
    return name.equals(other);
  }

  public Map<String, String> attributes() {
    return attributes;
  }

  /** Returns an empty text for an attribute that it lacks. */
  public String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  /** Returns its own text, with the white space around it. */
  public String text() {
    return text;
  }

  public List<XmlElement> children() {
    return children;
  }

  public List<XmlElement> children(String wanted) {
    return children.stream().filter(child -> child.is(wanted)).toList();
  }

  public Optional<XmlElement> child(String wanted) {
    return children.stream().filter(child -> child.is(wanted)).findFirst();
  }

  /** Returns the stripped text of a child; empty if there is none. */
  public String textOf(String child) {
    return child(child).map(found -> found.text.strip()).orElse("");
  }

  /** Returns the line on which its start tag ends. */
  public int line() {
    return line;
  }

  /** Returns itself and all that is inside it, in the order of the file. */
  public Stream<XmlElement> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(XmlElement::all));
  }

  public XmlElement withText(String other) {
    return new XmlElement(tag, attributes, other, children, line);
  }

  public XmlElement withChildren(List<XmlElement> others) {
    return new XmlElement(tag, attributes, text, List.copyOf(others), line);
  }

  public XmlElement withAttributes(Map<String, String> others) {
    return new XmlElement(tag, others, text, children, line);
  }

  /** Returns an empty element of the same namespace. */
  public XmlElement sibling(String other) {
    return new XmlElement(
        tag.substring(0, tag.length() - name.length()) + other, Map.of(), "", List.of(), line);
  }

  /** Returns the tree with others in the place of one element inside it. */
  public XmlElement replacing(XmlElement old, List<XmlElement> others) {
    return withChildren(
        children.stream()
            .flatMap(
                child ->
                    child.equals(old) ? others.stream() : Stream.of(child.replacing(old, others)))
            .toList());
  }
}
