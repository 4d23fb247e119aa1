package dev.solvi.dmn.internal.model;

import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tells a model's logic from its diagram, its comments and what an editor notes in it. */
public final class DmnLogic {
  private static final Set<String> OTHER_ELEMENTS =
      Set.of(
          "DMNDI",
          "description",
          "extensionElements",
          "annotation",
          "annotationEntry",
          "textAnnotation",
          "association",
          "group",
          "knowledgeSource",
          "authorityRequirement",
          "question",
          "allowedAnswers");
  private static final Set<String> OTHER_ATTRIBUTES =
      Set.of(
          "label",
          "outputLabel",
          "preferredOrientation",
          "exporter",
          "exporterVersion",
          "width",
          "diagramRelationId",
          "schemaLocation",
          "executionPlatform",
          "executionPlatformVersion",
          "historyTimeToLive",
          "versionTag");

  /** Requirements name these by their ids. Other ids are an editor's. */
  private static final Set<String> REFERRED_TO =
      Set.of("decision", "inputData", "businessKnowledgeModel", "decisionService");

  private DmnLogic() {}

  public static boolean counts(XmlElement element) {
    return !OTHER_ELEMENTS.contains(element.name());
  }

  public static List<XmlElement> children(XmlElement element) {
    return element.children().stream().filter(DmnLogic::counts).toList();
  }

  public static Map<String, String> attributes(XmlElement element) {
    var kept = new TreeMap<String, String>();
    element
        .attributes()
        .forEach(
            (key, value) -> {
              String name = XmlElement.withoutPrefix(key);
              if (!key.startsWith("xmlns")
                  && !OTHER_ATTRIBUTES.contains(name)
                  && (!key.equals("id") || REFERRED_TO.contains(element.name()))
                  && !(key.equals("hitPolicy") && value.equals("UNIQUE"))) {
                kept.put(name, value);
              }
            });
    return kept;
  }

  /** Returns a text that two elements share if they mean the same. */
  public static String of(XmlElement element) {
    Stream<String> parts = children(element).stream().map(DmnLogic::of);
    String text = element.text().strip();
    return element.name()
        + attributes(element)
        + text.length()
        + ":"
        + text
        + (hasNoOrder(element) ? parts.sorted() : parts).toList();
  }

  /**
   * Whether its children mean the same in any order. Of two required decisions that have an output
   * of one name, Camunda takes the later.
   */
  public static boolean hasNoOrder(XmlElement element) {
    return element.is("definitions")
        || (element.is("decision")
            && element.all().filter(it -> it.is("requiredDecision")).count() < 2);
  }

  /** Returns the {@code text} elements in the logic below an element. */
  public static Stream<XmlElement> expressions(XmlElement element) {
    return element.is("text")
        ? Stream.of(element)
        : children(element).stream().flatMap(DmnLogic::expressions);
  }

  /** Returns a text on one line. */
  public static String shown(String text) {
    return text.strip().replaceAll("\\s*\\R\\s*", " ");
  }
}
