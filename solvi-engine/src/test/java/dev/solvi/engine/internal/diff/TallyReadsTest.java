package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.agent.JvmAgent;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A tally counts only if its code got the variables and files that the merge's machine has. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it sets variables in the map of Unix")
@Tag("current-jackson")
class TallyReadsTest extends DiffFixture {
  /** Has a module of its own, so that the JDK stays closed to the other tests. */
  private static final ShopClass SHELL =
      new ShopClass(
          "Shell",
          """
          public class Shell {
            public static Object variables() throws Exception {
              var all = Class.forName("java.lang.ProcessEnvironment").getDeclaredField("theUnmodifiableEnvironment");
              all.setAccessible(true);
              var inner = all.get(null).getClass().getDeclaredField("m");
              inner.setAccessible(true);
              return inner.get(all.get(null));
            }
          }
          """);

  private Map<String, String> variables;
  private Map<String, String> before;
  private Path tally;

  @BeforeEach
  @SuppressWarnings("unchecked")
  void openTheEnvironment() throws Exception {
    SHELL.compileInto(module.resolve("shell"));
    try (var loader = new URLClassLoader(new URL[] {module.resolve("shell").toUri().toURL()})) {
      Set<Module> shell = Set.of(loader.getUnnamedModule());
      JvmAgent.get()
          .orElseThrow()
          .redefineModule(
              Object.class.getModule(),
              Set.of(),
              Map.of(),
              Map.of("java.lang", shell, "java.util", shell),
              Set.of(),
              Map.of());
      variables =
          (Map<String, String>) loader.loadClass("shop.Shell").getMethod("variables").invoke(null);
    }
    before = new HashMap<>(variables);
    write("log.jsonl", "{'state': {'key': 'free'}, 'answers': {'price': 5}}\n");
    Files.createDirectories(module.resolve("target/made"));
  }

  @AfterEach
  void restoreTheEnvironment() {
    variables.keySet().retainAll(before.keySet());
    variables.putAll(before);
  }

  /** Tallies code that runs these statements, in which {@code at} makes a path in the module. */
  private void tally(String statements) throws IOException {
    tally("", statements);
  }

  private void tally(String whenMade, String statements) throws IOException {
    build(
        new ShopClass(
            "Till",
            """
            import java.io.*; import java.nio.file.*;
            public class Till {
              public record Bill(int price) {}
              public Till() throws Exception { %s; }
              public Bill bill(String key) throws Exception { %s; return new Bill(5); }
              static Path at(String name) throws Exception {
                return Path.of(Till.class.getProtectionDomain().getCodeSource().getLocation().toURI()).resolveSibling(name);
              }
            }
            """
                .formatted(whenMade, statements)));
    tally = run().shard(1, 1);
    merge().passes().counts("1 same");
  }

  private SplitRun run() throws IOException {
    return new SplitRun(this, "log.jsonl", "method=shop.Till#bill");
  }

  private FinishedGoal merge() throws IOException {
    return run().merge(tally);
  }

  @Test
  void aVariableWithAComputedNameMustBeTheSame() throws IOException {
    variables.put("FREETO", "1");
    tally(
        """
        System.getenv(key.toUpperCase() + "FROM");
        System.getenv().containsKey(key.toUpperCase() + "TO")""");

    variables.put("UNASKED", "60");
    merge().passes();
    variables.put("FREEFROM", "60");
    merge().breaks("variable FREEFROM", "spark.solvi.variables=FREEFROM").omits("60");
    variables.remove("FREEFROM");
    variables.put("FREETO", "2");
    merge().breaks("variable FREETO");
    variables.remove("FREETO");
    merge().breaks("variable that this build lacks").omits("FREE");
  }

  @Test
  void codeThatGoesThroughAllVariablesMayDependOnAnyButCredentialsAndTheMachines()
      throws IOException {
    tally("new HashMap<>(System.getenv())");

    variables.putAll(
        Map.of("HOSTNAME", "b", "GITHUB_JOB", "b", "DB_PASSWORD", "sesame", "DB", "https://b/c"));
    merge().passes();
    variables.put("SHIPPING", "60");
    merge().breaks("variable SHIPPING,", "excludedEnvironmentVariables");
  }

  @Test
  void aVariableOfTheMachineCountsIfTheProjectAsksForIt() throws IOException {
    tally("System.getenv(\"hostname\".toUpperCase())");

    variables.put("HOSTNAME", "another");
    merge().breaks("variable HOSTNAME");
  }

  @Test
  void aFileThatWasNotFoundMustBeMissingHereToo() throws IOException {
    tally(
        """
        Files.exists(at("target/made/" + key + 1));
        Files.isRegularFile(at("target/made/" + key + 2));
        at("target/made/" + key + 3).toFile().exists();
        try { new FileReader(at("target/made/" + key + 4).toFile()); } catch (IOException e) {}
        try { Files.readString(at("target/made/" + key + 5)); } catch (IOException e) {}
        try { new RandomAccessFile(at("target/made/" + key + 6).toFile(), "r"); } catch (IOException e) {}""");

    write("target/made/unasked", "7");
    merge().passes();
    for (int i = 1; i <= 6; i++) {
      Path file = write("target/made/free" + i, "7");
      merge().breaks("spark.solvi.files=target/made/free" + i + " ");
      Files.delete(file);
    }
  }

  @Test
  void aFileThatWasReadMustBeTheSameAndIsNamedOnlyIfItIsHere() throws IOException {
    Path file = write("target/made/free.db", "7");
    tally("Files.readString(at(\"target/made/\" + key + \".db\"))");

    write("target/made/free.db", "8");
    merge().breaks("without target/made/free.db, or with other content");
    Files.delete(file);
    merge().breaks("a file below target/made that this build lacks").omits("free");
  }

  @Test
  void aFolderThatWasListedMustHaveTheSameFilesBesideThoseThatTheCodeWrites() throws IOException {
    tally(
        """
        at("target/made").toFile().list();
        Files.writeString(at("target/made/seen"), key)""");

    Files.delete(module.resolve("target/made/seen"));
    merge().passes();
    write("target/made/rule", "7");
    merge().breaks("spark.solvi.files=target/made ");
  }

  @Test
  void beyondManyNamesTheirFolderAndAllVariablesStandForThem() throws IOException {
    tally(
        """
        for (int i = 0; i < 20_010; i++) { System.getenv(key + i); }
        Path made = at("target/made");
        for (int i = 0; i < 20_010; i++) { Files.exists(made.resolve(key + i)); }""");

    write("target/made/free20009", "7");
    merge().breaks("spark.solvi.files=target/made ");
    variables.put("free20009", "7");
    merge().breaks("variable free20009");
  }

  @Test
  void aDatabaseThatSqliteHasNotFoundMustBeEmptyHereToo() throws Exception {
    tally("java.sql.DriverManager.getConnection(\"jdbc:sqlite:\" + at(\"free.db\")).close()", "");

    sql("free.db", "create table rates (price)");
    merge().breaks("spark.solvi.files=free.db ");
  }

  @Test
  void neitherTheBaselineNorWhatTheCodeWritesCounts() throws IOException {
    tally(
        """
        Path audit = at("target/audit/" + key);
        if (!Files.exists(audit.getParent())) { Files.createDirectories(audit.getParent()); }
        if (!Files.exists(audit)) { new FileWriter(audit.toFile()).close(); }
        Files.readString(audit);
        Files.readString(at("log.jsonl"))""");

    Files.delete(module.resolve("log.jsonl"));
    write("target/audit/free", "of another run");
    merge().passes();
  }
}
