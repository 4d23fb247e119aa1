package dev.solvi.maven.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Path ROOT = Path.of("..");

  /** Not the group dev.solvi, nor a report such as TEST-solvi.test.xml. */
  private static final Pattern MENTION =
      Pattern.compile("(?:(?<![\\w./-])|(?<=-D))solvi(?:\\.[a-zA-Z]+|:[a-z][a-z-]*)");

  /**
   * A placeholder, a parameter of solvi-junit, keys in a spreadsheet of cases, and the starter's
   * names.
   */
  private static final Set<String> NOT_OF_THE_PLUGIN =
      Set.of(
          "solvi.NAME",
          "solvi.checkEngines",
          "solvi.tolerance",
          "solvi.version",
          "solvi.url",
          "solvi.headers",
          "solvi.server",
          "solvi.record",
          "solvi.decisions");

  @Test
  void theReferenceIsThatOfTheDescriptor() throws Exception {
    Path fresh = Files.writeString(Path.of("target/reference.md"), Reference.of(Descriptor.read()));

    assertThat(ROOT.resolve("docs/reference.md"))
        .as("docs/reference.md is stale; renew it with: cp solvi-maven-plugin/%s docs/", fresh)
        .usingCharset(UTF_8)
        .hasSameTextualContentAs(fresh, UTF_8);
  }

  @Test
  void everyGoalAndParameterThatAPageMentionsExists() throws Exception {
    Descriptor descriptor = Descriptor.read();
    var existing = new HashSet<String>();
    descriptor.goals().forEach(goal -> existing.add("solvi:" + goal.name()));
    descriptor.parameters().forEach(parameter -> existing.add("solvi." + parameter.name()));

    var unknown = new ArrayList<String>();
    for (Path page : pages()) {

      mentions(Files.readString(page)).stream()
          .filter(mention -> !existing.contains(mention) && !NOT_OF_THE_PLUGIN.contains(mention))
          .forEach(mention -> unknown.add(mention + " in " + ROOT.relativize(page)));
    }

    assertThat(pages()).hasSizeGreaterThan(1);
    assertThat(unknown).as("mentions of what the plugin does not have").isEmpty();
  }

  @Test
  void mentionsAreToldFromOtherNamesWithSolvi() {
    assertThat(
            mentions(
                "mvn solvi:integration-test -Dsolvi.sede=1, `solvi.fuzz`. dev.solvi:solvi-core TEST-solvi.diff.xml by solvi. Then"))
        .containsExactly("solvi:integration-test", "solvi.sede", "solvi.fuzz");
  }

  private static List<String> mentions(String text) {
    return MENTION.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }
}
