package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Causes for existing methods, found by running the earlier build beside the current one. */
@Tag("current-jackson")
class MethodCausesTest extends DiffFixture {
  private static final ShopClass LIGHTER = ShopClass.POST.with("> 500", "> 300");

  @Test
  void theMethodWithTheThresholdIsNamedWithItsLine() throws Exception {
    after(ShopClass.POST, LIGHTER)
        .groups("1 lane: LETTER -> PARCEL [Post.lane code]")
        .says("Post.java:6  grams > 500  is now  grams > 300")
        .omits("-Dsolvi.against");
  }

  @Test
  void anEditThatGivesTheSameValueIsNoCause() throws Exception {
    after(ShopClass.POST, LIGHTER.with("grams / 100", "Math.floorDiv(grams, 100)"))
        .groups("1 lane: LETTER -> PARCEL [Post.lane code]");
  }

  @Test
  void eachAnswerGetsItsOwnCause() throws Exception {
    after(ShopClass.POST, LIGHTER.with("? 2 : 0", "? 3 : 0"))
        .groups(
            "1 lane: LETTER -> PARCEL [Post.lane code]",
            "1 price: (number) -> up [Post.extra code]");
  }

  @Test
  void aDifferenceIsFollowedBackThroughArguments() throws Exception {
    after(ShopClass.POST, ShopClass.POST.with("grams / 100", "grams / 200"))
        .groups("3 price: (number) -> down [Post.units code]");
  }

  @Test
  void aCallerThatPassesAnotherArgumentIsNamed() throws Exception {
    after(ShopClass.POST, ShopClass.POST.with("lane(grams),", "lane(grams + 200),"))
        .groups("1 lane: LETTER -> PARCEL [Post.quote code]");
  }

  @Test
  void aFieldsInitialValueIsNamedByTheField() throws Exception {
    after(ShopClass.POST, ShopClass.POST.with("1.50", "1.60"))
        .groups("3 price: (number) -> up [Post.STAMP code]");
  }

  @Test
  void aNewMethodIsShownByItsCall() throws Exception {
    after(
            ShopClass.POST,
            ShopClass.POST
                .with("? 2 : 0", "? 2 + customs() : 0")
                .plus("int customs() { return 1; }"))
        .groups("1 price: (number) -> up [Post.extra code]");
  }

  @Test
  void theMethodThatNowThrowsIsNamed() throws Exception {
    after(ShopClass.POST, ShopClass.POST.with("grams / 100", "grams / 100 + 0 / (grams - 400)"))
        .groups("1 (throws): (not asked) -> java.lang.ArithmeticException [Post.units code]");
  }

  @Test
  void aDifferenceThatTravelsByASideEffectIsFound() throws Exception {
    ShopClass tally =
        ShopClass.POST
            .with("return grams / 100;", "int[] sum = {0}; add(sum, grams); return sum[0];")
            .plus("void add(int[] sum, int grams) { sum[0] += grams / 100; }");

    after(tally, tally.with("grams / 100", "grams / 50"))
        .groups("3 price: (number) -> up [Post.add code]");
  }

  @Test
  void whatTheEarlierBuildDoesNotReproduceEitherIsDrift() throws Exception {
    String against = build(ShopClass.POST);
    write(
        "log.jsonl",
        "{'state': {'grams': 400, 'zone': 'home'}, 'answers': {'lane': 'LETTER', 'price': 1}}");
    build(LIGHTER);

    diff("log.jsonl", QUOTE, against)
        .fails()
        .groups("1 lane: LETTER -> PARCEL [Post.lane code]", "1 price: (number) -> up [drift]");
  }

  @Test
  void aBareAnswerHasItsCauseToo() throws Exception {
    String against = build(ShopClass.POST);
    write("log.jsonl", "{'state': {'grams': 400}, 'answers': 'letter'}");
    build(LIGHTER);

    diff("log.jsonl", "method=shop.Post#lane", against)
        .groups("1 lane: LETTER -> PARCEL [Post.lane code]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "BOOT-INF/classes/", "WEB-INF/classes/"})
  void theEarlierBuildMayBeAJar(String prefix) throws Exception {
    recordQuotes(ShopClass.POST);
    try (var jar = new JarOutputStream(Files.newOutputStream(module.resolve("post 1.jar")));
        Stream<Path> files = Files.list(classes().resolve("shop"))) {
      for (Path file : files.toList()) {
        jar.putNextEntry(new JarEntry(prefix + "shop/" + file.getFileName()));
        Files.copy(file, jar);
      }
    }
    build(LIGHTER);

    diff("main.jsonl", QUOTE, "against=post 1.jar")
        .groups("1 lane: LETTER -> PARCEL [Post.lane code]");
  }

  @Test
  void anEarlierBuildWithoutTheClassIsRefused() throws Exception {
    String against = build(ShopClass.LOANS);
    recordQuotes(ShopClass.POST);

    diff("main.jsonl", QUOTE, against).breaks().says("which has no shop.Post");
  }

  private FinishedGoal after(ShopClass earlier, ShopClass edited) throws IOException {
    String against = recordQuotes(earlier);
    build(edited);
    return diff("main.jsonl", QUOTE, against).fails();
  }

  private String recordQuotes(ShopClass code) throws IOException {
    String against = build(code);
    write("in.csv", "grams,zone\n200,abroad\n400,home\n600,home\n");
    recordInputs("in.csv", "main.jsonl", QUOTE).passes();
    return against;
  }
}
