package dev.solvi.dmn.internal.model;

import dev.solvi.dmn.internal.xml.BadXmlException;
import dev.solvi.dmn.internal.xml.XmlDocuments;
import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One DMN file. Immutable. */
public final class DmnModel {
  private static final Set<String> NODES =
      Set.of("decision", "inputData", "businessKnowledgeModel", "decisionService");

  private final String file;
  private final byte[] content;
  private final XmlElement root;
  private final List<DmnNode> nodes;

  /**
   * Reads a file.
   *
   * @param file its path on the class path
   * @throws BadXmlException if it is no DMN
   */
  public DmnModel(String file, byte[] content) {
    this.file = file;
    this.content = content;
    this.root = XmlDocuments.read(content);
    if (!root.is("definitions")) {
      throw new BadXmlException(
          root.line(),
          "it is no DMN model, which starts with <definitions>, and not <" + root.name() + ">");
    }
    this.nodes =
        root.children().stream()
            .filter(child -> NODES.contains(child.name()))
            .map(child -> new DmnNode(child, this))
            .toList();
  }

  public static boolean isNamedAsOne(String file) {
    String name = file.toLowerCase(Locale.ROOT);
    return name.endsWith(".dmn") || name.endsWith(".dmn11.xml");
  }

  public String file() {
    return file;
  }

  public byte[] content() {
    return content;
  }

  public XmlElement root() {
    return root;
  }

  public String namespace() {
    return root.attribute("namespace");
  }

  /** Whether one of its elements is in FEEL, by its own word or else by the model's. */
  public boolean isFeel(XmlElement element) {
    String own = element.attribute("expressionLanguage");
    return (own.isEmpty() ? root.attribute("expressionLanguage") : own).matches("(?i)|.*feel.*");
  }

  public List<DmnNode> nodes() {
    return nodes;
  }

  public List<DmnNode> nodes(String kind) {
    return nodes.stream().filter(node -> node.is(kind)).toList();
  }

  /** Returns its imports of other DMN models. */
  public List<XmlElement> imports() {
    return root.children("import").stream()
        .filter(
            it ->
                it.attribute("importType").isEmpty()
                    || it.attribute("importType").contains("/DMN/"))
        .toList();
  }
}
