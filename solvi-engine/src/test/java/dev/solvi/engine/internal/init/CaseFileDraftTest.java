package dev.solvi.engine.internal.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.shop.Shop;
import dev.solvi.engine.CaseRun;
import dev.solvi.engine.Cases;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseFileDraftTest {
  @TempDir Path module;

  private CaseFileDraft draft(SubjectName.Kind kind, String reference) {
    var layout =
        new ModuleLayout("m", module, module, List.of(), List.of(), module.resolve("target"));
    return CaseFileDraft.draft(
        new SubjectName(kind, reference),
        new SubjectLoader(getClass().getClassLoader(), layout),
        ProjectSubclasses.in(
            getClass().getClassLoader(),
            layout,
            List.of(
                Path.of(
                    URI.create(
                        Shop.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toString())))),
        module,
        module.resolve("target/schema.json"));
  }

  @ParameterizedTest
  @CsvSource({
    "method, com.acme.shop.Shop#rule, Shop.rule",
    "method, com.acme.shop.Shop#total, Shop.total",
    "method, com.acme.shop.Shop#today, Shop.today",
    "method, 'com.acme.shop.Shop#ship(int, String)', Shop.ship",
    "task, com.acme.credit.Credit, Credit",
    "method, com.acme.desk.Tariffs#price, Tariffs.price",
    "method, com.acme.desk.Tariffs#later, Tariffs.later",
    "method, com.acme.desk.Tariffs#rate, Tariffs.rate",
    "method, com.acme.desk.Tariffs#surcharge, Tariffs.surcharge"
  })
  void aStarterRunsAndFailsOnlyForItsPlaceholders(
      SubjectName.Kind kind, String reference, String name) throws IOException {
    CaseFileDraft starter = draft(kind, reference);
    starter.write();

    CaseRun run = Cases.in(module).run();

    assertThat(starter.file()).hasFileName(name + ".cases.json");
    assertThat(run.cases())
        .singleElement()
        .satisfies(
            first ->
                assertThat(first.problems())
                    .isNotEmpty()
                    .allMatch(problem -> problem.matches(".*expected \"?TODO.*")));
  }

  @Test
  void aClassThatNeedsPuttingTogetherGetsAnInstanceKey() {
    CaseFileDraft starter = draft(SubjectName.Kind.METHOD, "com.acme.shop.Till#receipt");

    assertThat(starter.instructions())
        .contains(
            "src/test/java/com/acme/shop/TillFixtures.java",
            "package com.acme.shop;",
            "static Till create(java.time.Clock clock) {",
            "return new Till(/* int */, clock);");
    assertThat(draft(SubjectName.Kind.METHOD, "com.acme.shop.Shop#say").instructions()).isEmpty();
    assertThat(starter.text())
        .contains(
            "\"instance\": \"com.acme.shop.TillFixtures#create\"",
            "\"itemCount\": 1",
            "\"$schema\": \"../../../target/schema.json\"");
  }

  @Test
  void anExistingFileIsNeverOverwritten() throws IOException {
    CaseFileDraft starter = draft(SubjectName.Kind.METHOD, "com.acme.shop.Shop#say");
    starter.write();
    Files.writeString(starter.file(), "mine");

    assertThatThrownBy(starter::write).isInstanceOf(FileAlreadyExistsException.class);
    assertThat(starter.file()).hasContent("mine");
    assertThat(starter.file().getParent().toFile().list()).hasSize(1);
  }
}
