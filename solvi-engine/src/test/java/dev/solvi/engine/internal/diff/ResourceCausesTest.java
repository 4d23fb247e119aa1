package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A resource, one of its keys, or a library can be the cause. */
@Tag("current-jackson")
class ResourceCausesTest extends CauseFixture {
  private static final String READS =
      """
      static String text(String name) throws Exception {
        return new String(Fee.class.getResourceAsStream(name).readAllBytes(), "UTF-8");
      }
      """;

  private static final ShopClass BY_PROPERTIES =
      fee(
          READS
              + """
              static final Properties ALL = new Properties();
              public static int of(int n) throws Exception {
                // before
                if (ALL.isEmpty()) ALL.load(new java.io.StringReader(text("/fees.properties")));
                return n * ALL.getProperty(ALL.getProperty("use")).length();
              }
              """);

  /** Classes that go into two jars, of which one uses the other. */
  private static final ShopClass WITH_LIBRARIES =
      new ShopClass(
          "Fee",
          """
          public class Fee {
            public static int of(int n) { /**/ return Jars.Tariff.of(n) + Jars.Stamp.of(); }
          }
          class Jars {
            public static class Tariff { public static int of(int n) { return n * Rates.of(); } }
            public static class Rates { public static int of() { return 2; } }
            public static class Stamp { public static int of() { return 1; } }
          }
          """);

  private final List<URL> libraries = new ArrayList<>();

  private FinishedGoal afterEditing(ShopClass code, String file, String before, String after)
      throws IOException {
    String[] earlier = version(code, Map.of(file, before));
    recordFees(100);
    version(code.with("// before", "Math.abs(n);"), Map.of(file, after));
    return diffFees(earlier).fails();
  }

  @Test
  void onlyTheKeyThatMattersIsNamed() throws Exception {
    hasCauses(
            afterEditing(
                BY_PROPERTIES,
                "fees.properties",
                "use=rate\nidle=1\nrate=a\\\n  b\ngone=1\n",
                "# Rates\nidle=2\nuse=rate\nrate=abc\nadded=1\n"),
            "fees.properties:4  rate=a\\ b  is now  rate=abc")
        .groups("1 of: (number) -> up [fees.properties resource]");
  }

  @ParameterizedTest
  @CsvSource({
    "db.password, hunter2",
    "bureau.apiKey, hunter2",
    "bureau.api-key, hunter2",
    "url, https://me:hunter2@bureau/",
    "bureau.login, hunter2"
  })
  void aValueThatLooksSecretIsNeverShown(String key, String value) throws Exception {
    String file = "use=" + key + "\n" + key + "=";

    hasCauses(
            afterEditing(BY_PROPERTIES, "fees.properties", file + value, file + value + "x"),
            "fees.properties:2  " + key + " changed")
        .omits("hunter2");
  }

  @Test
  void eachKeyOfAYamlFileIsTriedByItself() throws Exception {
    ShopClass byYaml =
        fee(
            READS
                + """
                public static int of(int n) throws Exception {
                  // before
                  Object yaml = Class.forName("org.yaml.snakeyaml.Yaml").getConstructor().newInstance();
                  var all = (Iterable<?>) yaml.getClass().getMethod("loadAll", String.class)
                      .invoke(yaml, text("/fees.yml"));
                  var fees = (Map<?, ?>) ((Map<?, ?>) all.iterator().next()).get("fees");
                  return (int) ((Map<?, ?>) fees.get("gold")).get("rate") + ((List<?>) fees.get("zones")).size();
                }
                """);
    String before =
        """
        fees:
            zones:
            - name: home
            - name: abroad
            silver:
                rate: 1
            gold:
                # Since May
                rate: 2
                note: |
                  rate: 7
        ---
        fees:
          gold:
            rate: 3
        """;

    hasCauses(
        afterEditing(byYaml, "fees.yml", before, before.replaceAll("rate: (\\d)", "rate: 1$1")),
        "fees.yml:9  fees.gold.rate: 2  is now  fees.gold.rate: 12");
  }

  @Test
  void anyOtherResourceIsNamedWithoutItsContent() throws Exception {
    ShopClass byTable =
        fee(
            READS
                + "public static int of(int n) throws Exception {\n// before\n"
                + "return text(\"/fees.csv\").length(); }\n");

    hasCauses(
            afterEditing(byTable, "fees.csv", "a\nsmith\n", "a\nsmithers\n"), "fees.csv:2  changed")
        .omits("smith");
  }

  @Test
  void theLibraryWhoseUpgradeMattersIsNamedAndTheEarlierBuildRunsOnItsOwn() throws Exception {
    String[] earlier = version(WITH_LIBRARIES, Map.of());
    packLibraries("1.0");
    recordFees(100);
    version(
        with(
            WITH_LIBRARIES,
            "return 2",
            "return 3",
            "return 1",
            "return Math.abs(-1)",
            "/**/",
            "Math.abs(n);"),
        Map.of());
    packLibraries("1.1");

    hasCauses(
            diffFees(earlier, "earlierLibraries=rates-1.0.jar,stamp-1.0.jar,tariff-1.0.jar"),
            "rates 1.0  is now  rates 1.1")
        .groups("1 of: (number) -> up [rates library]");
    hasCauses(
        diffFees(new String[] {earlier[0] + ",rates-1.0.jar"}), "rates 1.0  is now  rates 1.1");
    diffFees(earlier)
        .groups("1 of: (number) -> up [drift]")
        .says("the earlier build's libraries are not known, so it ran on today's");
  }

  /** Moves the libraries' classes out of the current build. */
  private void packLibraries(String version) throws IOException {
    libraries.clear();
    for (String name : List.of("Tariff", "Rates", "Stamp")) {
      Path file = module.resolve(name.toLowerCase(Locale.ROOT) + "-" + version + ".jar");
      String entry = "shop/Jars$" + name + ".class";
      try (var jar = new JarOutputStream(Files.newOutputStream(file))) {
        var timeless = new JarEntry(entry);
        timeless.setTime(0);
        jar.putNextEntry(timeless);
        Files.copy(classes().resolve(entry), jar);
      }
      Files.delete(classes().resolve(entry));
      libraries.add(file.toUri().toURL());
    }
  }

  @Override
  URLClassLoader loader() throws IOException {
    var all = new ArrayList<>(libraries);
    all.add(0, classes().toUri().toURL());
    return new URLClassLoader(all.toArray(URL[]::new), getClass().getClassLoader());
  }
}
