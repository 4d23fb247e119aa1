package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.InventoryRequest;
import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkDiffTest {
  @TempDir Path root;
  private ToyBuild build;
  private ToyModule shop;

  @BeforeEach
  void aModule() {
    build = new ToyBuild(root).with(Options.BASELINE, "export").with(Options.SPARK, "submit");
    shop = build.module("shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      VERIFY | spark    | submit          | verify must judge the diff
      DIFF   | spark    | yarn            | --spark=submit writes a bundle
      DIFF   | shard    | 1/2             | Spark divides the whole baseline itself
      DIFF   | limit    | 5               | Spark divides the whole baseline itself
      DIFF   | baseline | prod.db         | a SQLite store is one machine's file
      DIFF   | baseline | export.zip      | unpack the baseline
      DIFF   | baseline | s3a://a:b@c/d   | the baseline's URL has a secret
      """)
  void whatCannotWorkOnSparkIsRefused(Goal goal, String option, String value, String why)
      throws IOException {
    Files.writeString(root.resolve("prod.db"), "SQLite format 3\0");
    try (var zip = new ZipOutputStream(Files.newOutputStream(root.resolve("export.zip")))) {
      zip.putNextEntry(new ZipEntry("a.csv"));
    }
    build.with(Options.named(option).orElseThrow(), value);

    SparkOptions spark = options(goal);

    assertThatThrownBy(
            () -> {
              spark.master();
              spark.requireFit(diff());
            })
        .hasMessageContaining(why);
  }

  @Test
  void aMasterThatDoesNotAnswerIsRefusedBeforeSparkIsFetched() throws IOException {
    build.with(Options.SPARK_VERSION, "4.1.3");
    String master;
    try (var free = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      master = "spark://127.0.0.1:" + free.getLocalPort();
    }

    assertThatThrownBy(() -> SparkDriver.forMaster(master, options(Goal.DIFF)))
        .hasMessageContaining("no Spark master answers at " + master);
  }

  @Test
  void aHadoopUrlWithoutSparkSaysWhatReadsIt() {
    assertThatThrownBy(() -> options(Goal.DIFF).requireReadableWithoutSpark("hdfs://n/loans"))
        .hasMessageContaining("toy diff --spark=<master URL>");
  }

  @Test
  void aSettingKeepsItsCommasAndItsSecretIsConcealed() throws IOException {
    build.with(
        Options.SPARK_CONF, "spark.jars.packages=a:b:1,c:d:2,spark.authenticate.secret=opensesame");
    diff();

    assertThat(options(Goal.DIFF).settings())
        .isEqualTo(
            Map.of(
                "spark.jars.packages", "a:b:1,c:d:2", "spark.authenticate.secret", "opensesame"));
    assertThat(build.concealed).containsExactly("opensesame");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:postgresql://db/a?password=x&user=u&sslpassword=y, jdbc:postgresql://db/a?user=u",
    "jdbc:postgresql://u:p@ss@db/a?ssl=true, jdbc:postgresql://db/a?user=u&ssl=true",
    "jdbc:postgresql://db/a?password=x, jdbc:postgresql://db/a",
    "abfs://files@acme/a, abfs://files@acme/a"
  })
  void aUrlLosesOnlyItsPasswords(String url, String open) {
    assertThat(UrlPasswords.without(url)).isEqualTo(open);
  }

  @Test
  void aBundleHasWhatTheCodeNamesAndNeitherACredentialNorOtherFiles() throws IOException {
    shop.file("classes/application.properties", "rates=file:config/rates.csv\npath=${PATH}");
    shop.file("config/rates.csv", "1");
    shop.file("solvi-accepted.json", "{}");
    shop.file("export/a.csv", "sesame-data");
    shop.withCases();
    build.with(Options.BASELINE, "jdbc:postgresql://db/a?password=sesame-url");
    build.with(Options.ARG_LINE, "-Dapi.key=sesame-option -Dregion=north -Dheader=x-sesame-option");
    Request.Diff diff = diff();
    Path base = shop.layout().base();
    var jvm =
        new Jvm(
            Sandbox.JAVA,
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-Dapi.key=sesame-option",
                "-Dsonar.token=sesame",
                "-Dheader=x-sesame-option",
                "-Drun.arguments=--db.password=sesame-nested",
                "-Dregion=north"),
            Sandbox.setup(base, "", Map.of("MAIL", "smtp://u:sesame-variable@mail")));
    List<Request.Property> properties =
        List.of(
            new Request.Property("solvi.argLine", "-Dapi.key=sesame-option"),
            new Request.Property("argLine", "-Dsonar.token=sesame"),
            new Request.Property("fraud.skip", "true"));
    var request =
        new Request(
            shop.layout(), diff, Commands.NEUTRAL, properties, 60, ProcessHandle.current().pid());
    List<Path> classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .toList();
    Path listed = root.resolve("inventory");
    new PreparedFork(jvm, classPath, request)
        .run(
            new InventoryRequest(diff, SparkJobDraft.settingsOf(jvm), listed),
            root.resolve("log"),
            line -> {});
    Inventory inventory = Wire.read(listed, Inventory.class);

    var draft = SparkJobDraft.of(new PreparedFork(jvm, List.of(), request), inventory, List.of());
    Path bundle = root.resolve("bundle.jar");
    SparkBundle.write(
        bundle, draft.job(), new SparkBundle.Extras(List.of(), inventory.files(), List.of(base)));

    assertThat(draft.job().environment()).containsOnlyKeys("PATH");
    assertThat(draft.job().options()).contains("-Dregion=north");
    assertThat(draft.credentials().baseline()).endsWith("sesame-url");
    assertThat(draft.credentials().properties())
        .containsOnlyKeys("api.key", "header", "run.arguments");
    assertThat(draft.job().request().properties())
        .map(Request.Property::name)
        .containsExactly("fraud.skip");
    assertThat(
            new SparkJobFork(draft.job(), draft.credentials(), Sandbox.JAVA, List.of())
                .diff()
                .logic()
                .variables())
        .contains(new Request.Property("header", "x-sesame-option"));
    assertThat(SparkDiff.filesSent(inventory, shop.layout()))
        .last()
        .asString()
        .endsWith("config/rates.csv");
    assertThat(draft.credentials().variables()).containsOnlyKeys("MAIL");
    try (var jar = new ZipFile(bundle.toFile())) {
      String module = SparkJob.FILES + SparkJob.mirrored(base + "/");
      assertThat(jar.stream().map(entry -> entry.getName().replace(module, "")))
          .containsExactlyInAnyOrder(
              "META-INF/MANIFEST.MF",
              SparkJob.ENTRY,
              "classes/",
              "classes/application.properties",
              "config/rates.csv",
              "solvi-accepted.json",
              "src/test/cases.json");
      byte[] job = jar.getInputStream(jar.getEntry(SparkJob.ENTRY)).readAllBytes();
      assertThat(new String(job, ISO_8859_1).replace("\0", ""))
          .contains("north")
          .doesNotContain("sesame");
    }
  }

  @Test
  void aFolderThatIsSentLacksTheBaseline() throws IOException {
    shop.file("data/price.txt", "1");
    shop.file("data/export/a.csv", "rows");
    Path data = shop.layout().base().resolve("data");
    PreparedFork fork = forkOf(diff().withBaselineAt("file://" + data + "/export"), List.of());
    var draft =
        SparkJobDraft.of(
            fork, new Inventory(List.of(), Map.of(), Set.of(), Set.of(), 17), List.of());
    Path bundle = root.resolve("bundle.jar");

    SparkBundle.write(
        bundle, draft.job(), new SparkBundle.Extras(List.of(), List.of(data), List.of()));

    try (var jar = new ZipFile(bundle.toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.contains("/data/")))
          .singleElement()
          .asString()
          .endsWith("price.txt");
    }
  }

  @Test
  void theMergeCommandNamesTheUsersPropertiesAndProfilesAndShowsNoSecret() throws IOException {
    build.profiles.add("--profile=eu");
    build.userProperties.putAll(
        Map.of(
            "shipping.free",
            "60",
            "db.password",
            "sesame",
            "alias",
            "sesame",
            "stripe",
            "sk_9f",
            "argLine",
            "-Da=1",
            "maven.repo.local",
            "repo"));
    var properties = new ArrayList<Request.Property>();
    build.userProperties.forEach(
        (name, value) -> properties.add(new Request.Property(name, value)));
    var secrets =
        SettingSecrets.of(
            forkOf(diff(), properties),
            new Inventory(List.of(), Map.of(), Set.of(), Set.of("db.password"), 17));

    assertThat(new MergeCommand(options(Goal.DIFF).options(), build, properties, secrets).of("out"))
        .isEqualTo(
            "toy diff --baseline=export --tallies=out --profile=eu --set:alias=<the same> --set:argLine=<the same>"
                + " --set:db.password=<the same> --set:shipping.free=60 --set:stripe=<the same>");
    assertThat(secrets.areIn("/home/sesame/rates")).isFalse();
  }

  private PreparedFork forkOf(Request.Diff diff, List<Request.Property> properties) {
    var jvm = new Jvm(Sandbox.JAVA, List.of(), Sandbox.setup(shop.layout().base(), "", Map.of()));
    return new PreparedFork(
        jvm, List.of(), new Request(shop.layout(), diff, Commands.NEUTRAL, properties, 60, 1));
  }

  @Test
  void furtherVariablesAndFilesAreSentIfTheyAreNamed() throws IOException {
    build.with(
        Options.SPARK_CONF, "spark.solvi.variables=UNSET,PAT*,spark.solvi.files=a.db,target/made");
    Path base = shop.layout().base();
    UnitTestSetup setup = Sandbox.setup(base, "", Map.of());

    var additions = SparkAdditions.of(options(Goal.DIFF).settings(), shop.layout(), setup);
    Inventory inventory =
        additions.addedTo(new Inventory(List.of(), Map.of(), Set.of("OWN"), Set.of(), 17));

    assertThat(inventory.variables()).contains("OWN", "PATH").doesNotContain("UNSET", "HOME");
    assertThat(inventory.files())
        .containsExactly(base.resolve("a.db"), base.resolve("target/made"));
    assertThat(additions.and(List.of())).extracting(Request.Property::name).contains("PATH");

    build.with(Options.SPARK_CONF, "spark.solvi.files=.");
    assertThatThrownBy(() -> SparkAdditions.of(options(Goal.DIFF).settings(), shop.layout(), setup))
        .hasMessageContaining("holds all of the build's output");
  }

  private Request.Diff diff() throws IOException {
    build.run(Goal.DIFF);
    return shop.request(Request.Diff.class);
  }

  private SparkOptions options(Goal goal) {
    return new SparkOptions(
        new OptionValues(goal, build.commandLine, shop.configured, shop.layout()),
        new FrontEnd(shop, shop, build, build.compiler, build, line -> {}));
  }
}
