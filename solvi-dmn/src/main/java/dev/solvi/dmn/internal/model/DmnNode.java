package dev.solvi.dmn.internal.model;

import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A box of the diagram: a decision, an input, a knowledge model or a decision service. */
public final class DmnNode {
  private final XmlElement element;
  private final DmnModel model;
  private final String name;
  private final List<DmnTable> tables = new ArrayList<>();

  DmnNode(XmlElement element, DmnModel model) {
    this.element = element;
    this.model = model;
    this.name = nameOf(element);
    addTables(element, name, model.file());
  }

  public static String nameOf(XmlElement element) {
    String name = element.attribute("name");
    return name.isBlank() ? element.attribute("id") : name;
  }

  private void addTables(XmlElement holder, String place, String file) {
    for (XmlElement child : DmnLogic.children(holder)) {
      if (child.is("decisionTable")) {
        tables.add(new DmnTable(child, file, name, place));
      } else {
        addTables(child, inside(place, child), file);
      }
    }
  }

  /** Returns a place with the name of a context's entry, if the element is one. */
  public static String inside(String place, XmlElement element) {
    return element.is("contextEntry")
        ? element.child("variable").map(it -> place + "." + it.attribute("name")).orElse(place)
        : place;
  }

  public XmlElement element() {
    return element;
  }

  public DmnModel model() {
    return model;
  }

  public String id() {
    return element.attribute("id");
  }

  public String name() {
    return name;
  }

  public boolean is(String kind) {
    return element.is(kind);
  }

  public List<DmnTable> tables() {
    return tables;
  }

  /** Returns the table that is its whole logic, if one is. */
  public Optional<DmnTable> ownTable() {
    return element.child("decisionTable").map(found -> tables.get(0));
  }

  public String typeRef() {
    return element.child("variable").map(it -> it.attribute("typeRef")).orElse("");
  }

  /** Returns the texts of its logic. */
  public List<String> expressions() {
    return DmnLogic.expressions(element).map(XmlElement::text).toList();
  }

  /** Returns the references of some kinds, such as {@code requiredInput}, that it has. */
  public List<String> references(String... kinds) {
    return element
        .all()
        .filter(it -> List.of(kinds).contains(it.name()))
        .map(it -> it.attribute("href"))
        .toList();
  }
}
