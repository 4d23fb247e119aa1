package dev.solvi.dmn.internal.tck;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.dmn.internal.subject.NullResults;
import dev.solvi.dmn.internal.xml.BadXmlException;
import dev.solvi.dmn.internal.xml.XmlDocuments;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFormat;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the test cases of the DMN TCK. */
public final class TckCaseFormat implements CaseFormat {
  /** What the TCK's runners allow. */
  private static final BigDecimal TOLERANCE = new BigDecimal("0.00000001");

  private static final int MAX_BYTES = 16 << 20;

  @Override
  public List<String> extensions() {
    return List.of("xml");
  }

  @Override
  public Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException {
    XmlElement root = read(file);
    if (!root.is("testCases")) {
      return Optional.empty();
    } else if (root.children("testCase").isEmpty()) {
      throw new CaseFileException(root.line(), "the file has no <testCase>");
    }
    var header = new JsonMembers(root.line());
    root.child("modelName")
        .ifPresent(
            name ->
                header.add(
                    "dmn", name.line(), TextNode.valueOf(modelOf(file, name.text().strip()))));
    header.add("tolerance", root.line(), DecimalNode.valueOf(TOLERANCE));
    return Optional.of(CaseFileHeader.of(header));
  }

  /** The TCK has each model beside its tests, and several folders may have one of that name. */
  private static String modelOf(Path file, String name) {
    String folder = String.valueOf(file.toAbsolutePath().getParent()).replace('\\', '/') + "/";
    int root = folder.lastIndexOf("/resources/");
    return root >= 0
            && name.matches("[^/\\\\:*?\"<>|\\p{Cntrl}]+")
            && Files.exists(file.resolveSibling(name))
        ? folder.substring(root + "/resources/".length()) + name
        : name;
  }

  private static XmlElement read(Path file) throws IOException, CaseFileException {
    if (Files.size(file) > MAX_BYTES) {
      throw new CaseFileException(1, "the file is larger than 16 MB; split it");
    }
    try {
      return XmlDocuments.read(Files.readAllBytes(file));
    } catch (BadXmlException e) {
      throw new CaseFileException(e.line(), e.getMessage());
    }
  }

  @Override
  public CaseSource open(Path file, CaseReader.Typing typing)
      throws IOException, CaseFileException {
    var cases = new ArrayDeque<>(read(file).children("testCase"));
    return new CaseSource() {
      @Override
      public @Nullable JsonMembers next() {
        return cases.isEmpty() ? null : entry(cases.remove());
      }

      @Override
      public void close() {}
    };
  }

  private static JsonMembers entry(XmlElement test) {
    int line = test.line();
    var entry = new JsonMembers(line);
    String name = (test.attribute("id") + " " + test.attribute("name")).strip();
    if (!name.isEmpty()) {
      entry.add("name", line, TextNode.valueOf(name));
    }
    try {
      ObjectNode state = Json.object();
      test.children("inputNode").forEach(node -> TckValues.put(state, node, node));
      ObjectNode expected = Json.object();
      var errors = new ArrayList<String>();
      var nulls = new ArrayList<String>();
      for (XmlElement node : test.children("resultNode")) {
        boolean fails = node.attribute("errorResult").matches("true|1");
        if (!fails && node.child("expected").isEmpty()) {
          throw new BadXmlException(node.line(), "the <resultNode> has no <expected>");
        }
        if (TckValues.put(expected, node, node.child("expected").orElse(node)).isNull() || fails) {
          nulls.add(node.attribute("name"));
        }
        if (fails) {
          errors.add(node.attribute("name"));
        }
      }
      if (expected.isEmpty()) {
        throw new BadXmlException(line, "the <testCase> has no <resultNode>");
      }
      entry.add("state", line, state);
      entry.add("expected", line, expected);
      entry.add("ask", line, Json.array(asked(test, expected)));
      entry.add("given", line, new NullResults(errors, nulls).toJson());
    } catch (BadXmlException e) {
      entry.flaws().add(new Flaw(e.line(), e.getMessage()));
    }
    return entry;
  }

  private static List<String> asked(XmlElement test, JsonNode expected) {
    return switch (test.attribute("type")) {
      case "", "decision" -> Json.keys(expected);
      case "decisionService" -> List.of(test.attribute("invocableName"));
      default ->
          throw new BadXmlException(
              test.line(),
              "a test of the type \""
                  + test.attribute("type")
                  + "\" cannot be run; test a decision that calls it");
    };
  }

  @Override
  public String howToName(Path file, String key, String value) {
    return "give it <modelName>credit.dmn</modelName>";
  }
}
