package dev.solvi.bench.mutate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.orders.OrderJson;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.tools.ToolProvider;

/** A project that is generated from a seed, with the same cases as files and as JUnit tests. */
final class Lender {
  /** How the project grows. */
  enum Shape {
    MANY_SUBJECTS("each product a subject"),
    ONE_SUBJECT("one subject over all products");

    final String words;

    Shape(String words) {
      this.words = words;
    }
  }

  private static final long SEED = 21;
  private static final int CASES_PER_PRODUCT = 20;
  private static final String HEAD =
      "package lender;\n\nimport java.math.*;\nimport java.time.*;\nimport java.util.*;\n\n";

  private static final String TEST =
      """
        @org.junit.jupiter.api.Test
        void case%d() {
          org.junit.jupiter.api.Assertions.assertEquals(
              new Offer(Outcome.%s, %s, new BigDecimal("%s"), new BigDecimal("%s")),
              subject.decide(new Application(%s, %s, %s, %s, %s, new BigDecimal("%s"),
                  new BigDecimal("%s"), Tier.%s, %s, LocalDate.parse(%s), %s)));
        }
      """;

  private final Shape shape;
  private final Map<String, String> sources = new LinkedHashMap<>(LenderSources.SHARED);
  private final List<ArrayNode> casesByProduct = new ArrayList<>();

  /** Compiles the code in a scratch folder, since the cases expect what it answers. */
  Lender(Shape shape, int products, Path scratch) throws Exception {
    this.shape = shape;
    var random = new Random(SEED);
    for (int product = 0; product < products; product++) {
      sources.put("Product" + product, LenderSources.product(product, random));
      ArrayNode cases = OrderJson.MAPPER.createArrayNode();
      for (int i = 0; i < CASES_PER_PRODUCT; i++) {
        cases.addObject().put("name", "case " + i).set("state", application(product, random));
      }
      casesByProduct.add(cases);
    }
    if (shape == Shape.ONE_SUBJECT) {
      sources.put("Desk", LenderSources.desk(products));
    }
    addAnswers(scratch);
  }

  /** Writes the main code and a case file for each product. */
  void writeWithCases(MavenProject project) throws IOException {
    writeSources(project.file("src/main/java/lender"));
    for (int product = 0; product < casesByProduct.size(); product++) {
      ObjectNode file = OrderJson.MAPPER.createObjectNode();
      file.put("method", "lender." + subjectOf(product) + "#decide");
      file.set("cases", casesByProduct.get(product));
      Files.writeString(
          project.file("src/test/resources/lender/Product" + product + ".cases.json"),
          file.toPrettyString());
    }
  }

  /** Writes the main code and a test class for each product, with a plain method for each case. */
  void writeWithTests(MavenProject project) throws IOException {
    writeSources(project.file("src/main/java/lender"));
    for (int product = 0; product < casesByProduct.size(); product++) {
      var code = new StringBuilder(HEAD + "class Product" + product + "Test {\n");
      code.append("  static final %1$s subject = new %1$s();\n".formatted(subjectOf(product)));
      for (int i = 0; i < CASES_PER_PRODUCT; i++) {
        code.append(test(i, casesByProduct.get(product).get(i)));
      }
      Files.writeString(
          project.file("src/test/java/lender/Product" + product + "Test.java"), code + "}\n");
    }
  }

  private String subjectOf(int product) {
    return shape == Shape.ONE_SUBJECT ? "Desk" : "Product" + product;
  }

  private static String test(int number, JsonNode theCase) {
    JsonNode offer = theCase.get("expected");
    JsonNode state = theCase.get("state");
    return TEST.formatted(
        number,
        offer.get("outcome").asText(),
        offer.get("points"),
        offer.get("limit"),
        offer.get("fee"),
        state.get("product"),
        state.get("age"),
        state.get("score"),
        state.get("months"),
        state.get("arrears"),
        state.get("amount"),
        state.get("income"),
        state.get("tier").asText(),
        state.get("country"),
        state.get("opened"),
        state.get("secured"));
  }

  private static ObjectNode application(int product, Random random) {
    return OrderJson.MAPPER
        .createObjectNode()
        .put("product", "Product" + product)
        .put("age", random.nextInt(17, 76))
        .put("score", random.nextInt(400, 851))
        .put("months", 6 * random.nextInt(1, 13))
        .put("arrears", random.nextInt(5))
        .put("amount", BigDecimal.valueOf(random.nextInt(100_000, 4_000_000), 2))
        .put("income", BigDecimal.valueOf(random.nextInt(2_000_000, 12_000_000), 2))
        .put("tier", List.of("BASIC", "SILVER", "GOLD").get(random.nextInt(3)))
        .put(
            "country",
            random.nextInt(10) == 0 ? "US" : List.of("DE", "FR", "NL").get(random.nextInt(3)))
        .put("opened", LocalDate.of(2012, 1, 1).plusDays(random.nextInt(5_000)).toString())
        .put("secured", random.nextBoolean());
  }

  private void addAnswers(Path scratch) throws Exception {
    var arguments = new ArrayList<>(List.of("-proc:none", "-d", scratch.toString()));
    writeSources(scratch).forEach(file -> arguments.add(file.toString()));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException("the generated code in " + scratch + " does not compile");
    }
    try (var loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
      Class<?> input = loader.loadClass("lender.Application");
      for (int product = 0; product < casesByProduct.size(); product++) {
        Class<?> type = loader.loadClass("lender.Product" + product);
        Object subject = type.getConstructor().newInstance();
        for (JsonNode theCase : casesByProduct.get(product)) {
          Object application = OrderJson.MAPPER.treeToValue(theCase.get("state"), input);
          Object offer = type.getMethod("decide", input).invoke(subject, application);
          ((ObjectNode) theCase).set("expected", answersOf(offer));
        }
      }
    }
  }

  /** Keeps each decimal's scale, which the tests' {@code equals} compares. */
  private static ObjectNode answersOf(Object offer) throws ReflectiveOperationException {
    ObjectNode answers = OrderJson.MAPPER.createObjectNode();
    for (RecordComponent component : offer.getClass().getRecordComponents()) {
      Object value = component.getAccessor().invoke(offer);
      answers.set(
          component.getName(),
          value instanceof BigDecimal decimal
              ? DecimalNode.valueOf(decimal)
              : OrderJson.MAPPER.valueToTree(value));
    }
    return answers;
  }

  private List<Path> writeSources(Path folder) throws IOException {
    Files.createDirectories(folder);
    var files = new ArrayList<Path>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      files.add(
          Files.writeString(folder.resolve(source.getKey() + ".java"), HEAD + source.getValue()));
    }
    return files;
  }
}
