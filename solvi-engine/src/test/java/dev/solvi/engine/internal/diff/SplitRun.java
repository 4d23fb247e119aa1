package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the steps of a split diff one after the other, as CI or a cluster would. */
final class SplitRun {
  private final DiffFixture fixture;
  final Request.Diff diff;
  private final Path folder;
  int surveyRounds;

  SplitRun(DiffFixture fixture, String baseline, String... settings) throws IOException {
    this.fixture = fixture;
    this.diff = new DiffRequests(fixture.module, settings).diff(baseline);
    this.folder = Files.createTempDirectory(fixture.module, "tallies");
  }

  Path tallyOf(int slice) {
    return folder.resolve("shop-" + slice + ".tally");
  }

  FinishedGoal step(SplitDiff.Step step) throws IOException {
    return fixture.run(new SplitDiff(diff, step), CrashGuard.NONE);
  }

  /** Writes the tally of one shard, and returns its file. */
  Path shard(int number, int of) throws IOException {
    step(new SplitDiff.Tally(Slice.shard(number, of), tallyOf(number), null)).passes();
    return tallyOf(number);
  }

  FinishedGoal merge(Path... tallies) throws IOException {
    return step(new SplitDiff.Merge(List.of(tallies)));
  }

  /** Merges so many shards, the last first. */
  FinishedGoal inShards(int count) throws IOException {
    var tallies = new Path[count];
    for (int i = 0; i < count; i++) {
      tallies[i] = shard(count - i, count);
    }
    return merge(tallies);
  }

  List<Slice> plan(int slices) throws IOException {
    step(new SplitDiff.Plan(slices, folder.resolve("plan"))).passes();
    return Wire.read(folder.resolve("plan"), SplitDiff.Slices.class).all();
  }

  /** Merges the slices of a plan, none of which reads another. */
  FinishedGoal onACluster(int wanted) throws IOException {
    List<Slice> slices = plan(wanted);
    var answers = new ArrayList<Path>();
    List<Path> questions = tally(slices, answers);
    while (!questions.isEmpty()) {
      surveyRounds++;
      for (Slice slice : slices) {
        answers.add(0, folder.resolve("answers-" + answers.size()));
        step(new SplitDiff.Survey(slice, questions, answers.get(0))).passes();
      }
      questions = tally(slices, answers);
    }
    return merge(slices.stream().map(slice -> tallyOf(slice.number())).toArray(Path[]::new));
  }

  /** Runs the slices that have no tally yet, and returns the questions that some have raised. */
  private List<Path> tally(List<Slice> slices, List<Path> answers) throws IOException {
    var raised = new ArrayList<Path>();
    for (Slice slice : slices) {
      Path tally = tallyOf(slice.number());
      Path questions = folder.resolve("questions-" + surveyRounds + "-" + slice.number());
      if (!Files.exists(tally)) {
        step(new SplitDiff.Tally(slice, tally, new SplitDiff.Surveys(answers, questions))).passes();
        assertThat(Files.exists(questions)).isNotEqualTo(Files.exists(tally));
        if (Files.exists(questions)) {
          raised.add(questions);
        }
      }
    }
    return raised;
  }

  /** Checks that a diff gives the same in shards and on a cluster, and returns it as a whole. */
  static FinishedGoal alike(DiffFixture fixture, String baseline, String... settings)
      throws IOException {
    FinishedGoal whole = fixture.diff(baseline, settings);
    assertAlike(new SplitRun(fixture, baseline, settings).inShards(3), whole);
    assertAlike(new SplitRun(fixture, baseline, settings).onACluster(4), whole);
    return whole;
  }

  static void assertAlike(FinishedGoal merged, FinishedGoal whole) {
    assertThat(merged.log()).isEqualTo(whole.log());
    assertThat(merged.outcome()).isEqualTo(whole.outcome());
    for (String file : List.of("diff.json", "diff.jsonl", "diff.csv", "diff.md")) {
      assertThat(merged.files().get(file)).as(file).isEqualTo(whole.files().get(file));
    }
  }
}
