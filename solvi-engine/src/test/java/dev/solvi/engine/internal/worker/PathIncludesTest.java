package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.SearchSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module leaves its deciding to a library in a jar. */
@Tag("current-jackson")
class PathIncludesTest {
  private static final String TARIFF =
      """
      package vendor.rates;
      public class Tariff {
        public static int of(int weight) {
          Limits.check(weight);
          return weight > 30 ? 9 : 4;
        }
      }
      class Limits {
        static void check(int weight) {
          if (weight == 73412) throw new IllegalStateException("deep in the library");
        }
      }
      """;

  private static ForkedModule module;

  @BeforeAll
  static void build(@TempDir Path folder) throws Exception {
    module = new ForkedModule(folder, Path.of(System.getProperty("java.home")));
    module.compile("vendor.rates.Tariff", TARIFF, "library");
    String jar = folder.resolve(ForkedModule.LIBRARY).toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", folder.resolve("library").toString(), ".");
    module.compile(
        "shop.Post",
        "package shop; public class Post { public static int fee(int weight) { return vendor.rates.Tariff.of(weight); } }",
        "classes");
  }

  private static FinishedGoal fuzz(String... includes) throws Exception {
    var scope = new SearchSettings.Scope(List.of(), List.of(), List.of(includes), List.of());
    var search =
        new SearchSettings(
            SearchSettings.NONE.variation(),
            scope,
            new SearchSettings.Fuzzing(200, false, false),
            SearchSettings.NONE.explaining());
    return module.fork(module.cases("shop.Post#fee", search, "'weight': 12 -> 4"));
  }

  @Test
  void aPackageThatIsIncludedIsFollowedAndBlamed() throws Exception {
    fuzz("vendor").fails("deep in the library at Tariff.java:10", "weight 73412");
  }

  @Test
  void theRestOfItsJarIsNotFollowedAndANameThatMatchesNothingIsPointedOut() throws Exception {
    fuzz("vendor.*.Tariff", "vendr")
        .passes(
            "no finding",
            "Branches reached: 2 of 2",
            "No library has a class called vendr; check solvi.pathIncludes");
  }
}
