package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HonestyCommandTest {
  private ToyBuild build;
  private ToyModule shop;

  @BeforeEach
  void createModule(@TempDir Path root) {
    build = new ToyBuild(root);
    shop = build.module("shop");
  }

  private HonestyRequest request(Goal goal) throws IOException {
    shop.requests.clear();
    build.run(goal);
    return (HonestyRequest) shop.requests.get(shop.requests.size() - 1);
  }

  @Test
  void measuresTheLabelledSetsOrElseTheCaseFilesAndFailsWithNeither() throws IOException {
    assertThatThrownBy(() -> build.run(Goal.HONESTY))
        .hasMessageStartingWith("nothing was measured: no *.honesty.json");

    Path cases = shop.file("src/test/cases.json", "");
    assertThat(request(Goal.HONESTY).sets()).containsExactly(cases);

    Path set = shop.file("src/test/a.honesty.csv", "");
    shop.configure(Options.CASES, "src/test/cases.json");
    assertThat(request(Goal.HONESTY))
        .isEqualTo(new HonestyRequest(List.of(set), false, null, 0.1, 0.02, false));
  }

  @Test
  void onlyTheCommandLineMakesTheGateAcceptAndVerifyNeverDoes() throws IOException {
    shop.withCases().configure(Options.ACCEPT, "honesty").file("solvi-honesty.json", "");
    assertThat(request(Goal.HONESTY).accept()).isFalse();

    build.with(Options.ACCEPT, "honesty");
    assertThat(request(Goal.HONESTY).accept()).isTrue();
    assertThat(request(Goal.ACCEPT).accept()).isTrue();
    assertThat(request(Goal.VERIFY).accept()).isFalse();
  }

  @Test
  void verifyWarnsOfASetWithoutABaselineAndRunsTheGateOnceThereIsOne() throws IOException {
    shop.withCases().answer(HonestyRequest.class, ToyModule.result(Verdict.FAILED, "worse"));
    Path set = shop.file("src/test/a.honesty.json", "");
    build.run(Goal.VERIFY);
    assertThat(build.console)
        .anyMatch(line -> line.matches("WARN .*a.honesty.json is not measured.*"));

    shop.file("solvi-honesty.json", "");
    assertThatThrownBy(() -> build.run(Goal.VERIFY)).hasMessage("worse");

    Files.delete(set);
    Files.delete(set.resolveSibling("cases.json"));
    assertThatThrownBy(() -> build.run(Goal.VERIFY)).hasMessage("worse");
  }

  @Test
  void inVerifyASetStandsInForCasesAndPickingCasesDoesNotNarrowIt() throws IOException {
    Path set = shop.file("src/test/a.honesty.json", "");
    shop.file("solvi-honesty.json", "");
    assertThat(request(Goal.VERIFY).sets()).containsExactly(set);

    Path cases = shop.file("src/test/cases.json", "");
    build.with(Options.CASES, cases.toString());
    assertThat(request(Goal.VERIFY))
        .isEqualTo(new HonestyRequest(List.of(set), false, null, 0.1, 0.02, false));
    assertThat(request(Goal.HONESTY))
        .isEqualTo(new HonestyRequest(List.of(cases), true, null, 0.1, 0.02, false));
  }
}
