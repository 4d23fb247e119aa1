package dev.solvi.bench.mutate;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.bench.orders.OrderJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Pairs the mutants that both tools make, by file, line, kind and order in the code. */
final class Verdicts {
  private Verdicts() {}

  /** Returns the counts in words, and throws if a pair's verdicts differ. */
  static String compare(Path solviJson, Path pitXml) throws Exception {
    Map<String, List<Boolean>> ours = ofSolvi(solviJson);
    Map<String, List<Boolean>> theirs = ofPit(pitXml);
    int pairs = 0;
    int living = 0;
    for (Map.Entry<String, List<Boolean>> place : theirs.entrySet()) {
      List<Boolean> killed = ours.get(place.getKey());
      if (killed != null) {
        if (!killed.equals(place.getValue())) {
          throw new IllegalStateException(
              "killed at " + place.getKey() + ": solvi " + killed + ", PIT " + place.getValue());
        }
        pairs += killed.size();
        living += Collections.frequency(killed, false);
      }
    }
    if (pairs == 0) {
      throw new IllegalStateException("the tools have no mutant in common");
    }
    return "%d mutants (PIT: %d); verdicts agree on all %d in common, %d of them not killed"
        .formatted(count(ours), count(theirs), pairs, living);
  }

  static int countOfSolvi(Path json) throws IOException {
    return count(ofSolvi(json));
  }

  static int countOfPit(Path xml) throws Exception {
    return count(ofPit(xml));
  }

  private static int count(Map<String, List<Boolean>> verdicts) {
    return verdicts.values().stream().mapToInt(List::size).sum();
  }

  private static Map<String, List<Boolean>> ofSolvi(Path file) throws IOException {
    var verdicts = new TreeMap<String, List<Boolean>>();
    for (JsonNode mutant : OrderJson.MAPPER.readTree(file.toFile()).get("mutants")) {
      String[] change = mutant.get("change").asText().split(" -> ", 2);
      String kind =
          switch (mutant.get("kind").asText()) {
            case "boundary" -> "ConditionalsBoundary";
            case "sense" -> isANegation(change) ? "NegateConditionals" : "own";
            case "arithmetic" -> isOfAnOperator(change) ? "Math" : "own";
            case "result" -> result(change[1]);
            default -> "own";
          };
      String source = mutant.get("file").asText().replaceAll(".*/", "");
      verdicts
          .computeIfAbsent(source + ":" + mutant.get("line") + " " + kind, key -> new ArrayList<>())
          .add(mutant.get("status").asText().matches("killed|timeout"));
    }
    return verdicts;
  }

  /** Another method, as {@code isAfter} for {@code isBefore}, is more than PIT's negation. */
  private static boolean isANegation(String[] change) {
    return change[0].replaceAll("\\W", "").equals(change[1].replaceAll("\\W", ""));
  }

  /** An operator's mutant differs in one character, and that of a method such as add in more. */
  private static boolean isOfAnOperator(String[] change) {
    return change[0].replaceAll("[-+*/%]", "").equals(change[1].replaceAll("[-+*/%]", ""));
  }

  /** PIT returns 0 for a primitive, and null where solvi returns a {@code BigDecimal} of 0. */
  private static String result(String change) {
    return switch (change) {
      case "return true" -> "BooleanTrueReturnVals";
      case "return false" -> "BooleanFalseReturnVals";
      case "return 0" -> "PrimitiveReturns";
      case "return null" -> "NullReturnVals";
      default -> "own";
    };
  }

  private static Map<String, List<Boolean>> ofPit(Path file) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(file.toFile())
            .getElementsByTagName("mutation");
    var verdicts = new TreeMap<String, List<Boolean>>();
    IntStream.range(0, nodes.getLength())
        .mapToObj(i -> (Element) nodes.item(i))
        .sorted(comparingInt(mutation -> Integer.parseInt(text(mutation, "index"))))
        .forEach(
            mutation ->
                verdicts
                    .computeIfAbsent(
                        text(mutation, "sourceFile")
                            + ":"
                            + text(mutation, "lineNumber")
                            + " "
                            + text(mutation, "mutator").replaceAll(".*\\.|Mutator$", ""),
                        key -> new ArrayList<>())
                    .add(Boolean.parseBoolean(mutation.getAttribute("detected"))));
    return verdicts;
  }

  private static String text(Element parent, String tag) {
    return parent.getElementsByTagName(tag).item(0).getTextContent();
  }
}
