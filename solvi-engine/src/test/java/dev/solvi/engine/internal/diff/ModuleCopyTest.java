package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.diff.logic.LogicInventory;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.InventoryRequest;
import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes with a module to a cluster, and that it has the same logic there. */
class ModuleCopyTest extends DiffFixture {
  private static final String FEE = "method=shop.Fees#fee";
  private static final ShopClass FEES =
      new ShopClass(
          "Fees",
          """
          public class Fees {
            String exports = "data/export";
            Object price() { return java.nio.file.Path.of("data", "price.txt"); }
            String toll(String land) { return "data/toll-" + land + ".csv"; }
            public int fee(int kilos) { return kilos * 3; }
          }
          """);

  @TempDir Path copy;

  @BeforeEach
  void aFolderHasTablesAndExports() throws IOException {
    build(FEES);
    for (String name :
        List.of(
            "price.txt",
            "toll-DE.csv",
            "toll-rows.csv",
            "export.yml",
            "export/a.csv",
            "older/name=Ann/a.csv",
            "dump.sql")) {
      Files.createDirectories(module.resolve("data/" + name).getParent());
      write("data/" + name, "kilos,fee\n1,3");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s/data/export",
        "file://%s/data/export",
        "%s/data/exp*/*.csv",
        "file://%s/data/*t/a.csv",
        "%s/link"
      })
  void aCopyGetsNoExportAndHasTheSameLogicHoweverTheBaselineIsNamed(String form)
      throws IOException {
    Files.createSymbolicLink(module.resolve("link"), module.resolve("data/export"));
    Request.Diff plain = new DiffRequests(module, FEE).diff("data/export");
    Request.Diff diff = plain.withBaselineAt(form.formatted(module));

    Inventory inventory = inventoryOf(diff);

    assertThat(inventory.files())
        .map(file -> module.resolve("data").relativize(file).toString())
        .containsExactlyInAnyOrder("price.txt", "toll-DE.csv", "toll-rows.csv", "export.yml");
    assertThat(inventory.folders().toString()).doesNotContain("Ann");
    Files.createDirectories(copy.resolve("data"));
    for (Path file : inventory.files()) {
      Files.copy(file, copy.resolve(module.relativize(file)));
    }
    var here = new LogicDigest(layoutAt(module), plain);
    var there =
        new LogicDigest(
            layoutAt(copy),
            diff.withLogic(new LogicSources(List.of(), List.of(), inventory.folders())));
    var spec = new SubjectSpec(diff.target().subject(), null, null);
    assertThat(there.of("fee", spec)).isEqualTo(here.of("fee", spec));
    assertThat(there.surroundings()).isEqualTo(here.surroundings()).containsKey("file data/*");
  }

  @Test
  void aFileOfTheBaselineStaysEvenIfTheCodeNamesIt() throws IOException {
    Request.Diff diff =
        new DiffRequests(module, FEE)
            .diff("data/export")
            .withBaselineAt("file://" + module + "/data/*-rows.csv");

    assertThat(inventoryOf(diff).files())
        .contains(module.resolve("data/toll-DE.csv"))
        .doesNotContain(module.resolve("data/toll-rows.csv"));
  }

  @Test
  void aModuleWithoutASubjectHasNothingToSend() throws IOException {
    var diff =
        new Request.Diff(
            new SubjectSelection(null, null, null, null, List.of()),
            SourceSpec.at("hdfs://lake/loans"),
            DiffSelection.ALL,
            DiffLimits.STRICT,
            RefactoringSettings.NONE,
            EarlierBuildFiles.NONE,
            List.of(),
            1,
            false,
            LogicSources.NONE,
            null);
    Path output = module.resolve("inventory");

    FinishedGoal listing = run(new InventoryRequest(diff, List.of(), output), CrashGuard.NONE);

    assertThat(listing.outcome().verdict()).isEqualTo(GoalResult.Verdict.NOTHING);
    assertThat(output).doesNotExist();
  }

  @Test
  void aDiskOrAConnectionThatFailsIsTheMachinesFaultAndABadBaselineIsNot() throws IOException {
    write("bad.csv", "kilos,kilos\n1,1");
    write("full", "");
    int closed;
    try (var free = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      closed = free.getLocalPort();
    }

    assertThat(tally("data/export", "full/tally").ofTheMachine()).isTrue();
    assertThat(tally("jdbc:postgresql://127.0.0.1:" + closed + "/loans", "tally").ofTheMachine())
        .isTrue();
    GoalResult bad = tally("bad.csv", "tally");
    assertThat(bad.verdict()).isEqualTo(GoalResult.Verdict.BROKEN);
    assertThat(bad.ofTheMachine()).isFalse();
  }

  private GoalResult tally(String baseline, String output) throws IOException {
    Request.Diff diff =
        new DiffRequests(module, FEE)
            .diff("any")
            .withBaselineAt(
                SourceSpec.isUrl(baseline) ? baseline : module.resolve(baseline).toString());
    var step = new SplitDiff.Tally(Slice.WHOLE, module.resolve(output), null);
    return run(new SplitDiff(diff, step), CrashGuard.NONE).outcome();
  }

  private Inventory inventoryOf(Request.Diff diff) throws IOException {
    return LogicInventory.of(layoutAt(module), new InventoryRequest(diff, List.of(), module), "");
  }

  private ModuleLayout layoutAt(Path base) {
    return new ModuleLayout(
        "shop", base, base, List.of(), List.of(classes()), base.resolve("target"));
  }
}
