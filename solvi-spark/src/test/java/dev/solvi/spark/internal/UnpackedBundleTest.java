package dev.solvi.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.launcher.SparkJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackedBundleTest {
  private static final Path BASE = Path.of("/app");

  @TempDir Path folder;

  @Test
  void pathsAndTheSettingsThatNameThemMoveButTheBaselineStays() throws IOException {
    Path root = folder.resolve("root");
    SparkJob job = UnpackedBundle.of(bundle("app/config/fee.txt"), root).job();

    assertThat(root.resolve("app/config/fee.txt")).exists();
    assertThat(job.request().layout().base()).isEqualTo(root.resolve("app"));
    assertThat(job.classPath())
        .containsExactly(root.resolve("app/classes"), root.resolve("C/repository/a.jar"));
    assertThat(job.options()).containsExactly("-Drates=" + root + "/app/rates", "-Xmx2g");
    assertThat(job.environment()).containsEntry("RATES", "file:" + root + "/app");
    assertThat(job.request().properties())
        .isEqualTo(job.diff().logic().variables())
        .extracting(Request.Property::value)
        .containsExactly(root + "/app/config", "/apple", "https://acme.com/app/");
    assertThat(job.diff().baseline().location()).isEqualTo("/app/export");
  }

  @Test
  void anEntryCannotLeaveTheFolder() {
    assertThatThrownBy(() -> UnpackedBundle.of(bundle("../outside"), folder.resolve("root")))
        .isInstanceOf(DiffStopped.class);
    assertThat(folder.resolve("outside")).doesNotExist();
  }

  @Test
  void theDriversEnvironmentMustGiveTheCredentialsThatWereWithheld() {
    SparkJob.Credentials found =
        DriverCredentials.from(job(), Map.of("API_KEY", "a", "DB_PASSWORD", "b", "TOKEN", "c"));

    assertThat(found.properties()).isEqualTo(Map.of("api.key", "a"));
    assertThat(found.variables()).isEqualTo(Map.of("DB_PASSWORD", "b"));
    assertThatThrownBy(() -> DriverCredentials.from(job(), Map.of("API_KEY", "a")))
        .isInstanceOf(DiffStopped.class);
  }

  @Test
  void onlyThePasswordsOfTheBaselinesDatabaseLeaveTheDriver() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("pgpass"),
            "db:5432:loans:u:one\nother:*:*:u:two\ndb:*:payroll:u:three\n*:*:loans:u:four\n");

    assertThat(DriverCredentials.passwordsFor("jdbc:postgresql://db:5432/loans?user=u", file))
        .isEqualTo("db:5432:loans:u:one\n*:*:loans:u:four");
    assertThat(DriverCredentials.passwordsFor("hdfs://db/loans", file)).isEmpty();
  }

  @Test
  void anExecutorAsksForTheMemoryOfItsForks() {
    var conf = new SparkConf(false).set("spark.executor.cores", "8").set("spark.task.cpus", "2");

    ForkSize.reserveMemory(conf, job());

    assertThat(conf.get("spark.executor.memoryOverhead")).isEqualTo(384 + 4 * (2048 + 384) + "m");
  }

  @Test
  void anOutputFolderIsPrivateAndTakesTheTalliesOfOneRun() throws IOException {
    Path output = folder.resolve("output");
    var tallies = new OutputFolder("file://" + output, job(), new Configuration());
    tallies.prepare();
    tallies.addTally(1, 2, Files.writeString(folder.resolve("tally"), "amounts"));

    assertThat(output.toFile().list()).containsExactly("loans-1-of-2.tally");
    assertThat(Files.getPosixFilePermissions(output)).allMatch(it -> it.name().startsWith("OWNER"));
    assertThatThrownBy(tallies::prepare).isInstanceOf(DiffStopped.class);
  }

  @Test
  void aFailureThatSparkLogsHasNoPartitionsValue() {
    var failure = new IllegalStateException(new IOException("hdfs://n/x/name=Ann Lee/a.csv: gone"));

    assertThat(SafeErrors.withoutData(failure))
        .hasMessage("java.io.IOException: hdfs://n/x/name=*/a.csv: gone")
        .hasNoCause();
  }

  private Path bundle(String file) throws IOException {
    Path bundle = folder.resolve("bundle.jar");
    try (var out = new ZipOutputStream(Files.newOutputStream(bundle))) {
      out.putNextEntry(new ZipEntry(SparkJob.ENTRY));
      Wire.write(out, job());
      out.putNextEntry(new ZipEntry(SparkJob.FILES + file));
    }
    return bundle;
  }

  private static SparkJob job() {
    List<Request.Property> properties =
        List.of(
            new Request.Property("config", "/app/config"),
            new Request.Property("fruit", "/apple"),
            new Request.Property("url", "https://acme.com/app/"));
    var diff =
        new Request.Diff(
            new SubjectSelection(null, null, null, null, List.of()),
            SourceSpec.at("/app/export"),
            DiffSelection.ALL,
            DiffLimits.STRICT,
            RefactoringSettings.NONE,
            EarlierBuildFiles.NONE,
            List.of(),
            0,
            true,
            new LogicSources(List.of(), properties),
            null);
    var layout =
        new ModuleLayout("loans", BASE, BASE, List.of(), List.of(), BASE.resolve("target"));
    return new SparkJob(
        new Request(layout, diff, Commands.NEUTRAL, properties, 10, 1),
        List.of(BASE.resolve("classes"), Path.of("C:\\repository\\a.jar")),
        List.of("-Drates=/app/rates", "-Xmx2g"),
        List.of(),
        Map.of("RATES", "file:/app"),
        BASE,
        17,
        new SparkJob.Withheld(Set.of("api.key"), Set.of("DB_PASSWORD")),
        List.of());
  }
}
