package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.solvi.Status;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.cases.ResultSink;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.report.TestStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ResultJournalTest {

  private static final class Recorder implements ResultSink {
    final List<Object> events = new ArrayList<>();

    @Override
    public void start(Path file) {
      events.add(file);
    }

    @Override
    public void add(CaseResult result) {
      events.add(result);
    }

    @Override
    public void end(FileResult result) {
      events.add(result);
    }
  }

  @Property(seed = "1", tries = 60)
  void aJournalCutAnywhereGivesBackWholeRecordsInOrder(
      @ForAll List<String> texts, @ForAll Random random) throws IOException {
    Path file = Files.createTempFile("journal", "");
    var written = new Recorder();
    try (var journal = new ResultJournal(file, false)) {
      ResultSink both = ResultSink.all(journal, written);
      both.start(Path.of("cases.json"));
      for (int i = 0; i < texts.size(); i++) {
        String text = texts.get(i) + "\ud800";
        var answers = List.of(new CaseResult.Reported(text, IntNode.valueOf(1), Status.OK));
        both.add(
            new CaseResult(
                i,
                7,
                text,
                TestStatus.FAILED,
                List.of(text),
                List.of(),
                List.of("at"),
                answers,
                30_000_000,
                null));
      }
      both.end(new FileResult(List.of(new Flaw(3, "bad")), List.of(), texts, 2, 1));
    }
    assertThat(replay(file)).isEqualTo(written.events);

    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
    List<Object> kept = replay(file);

    assertThat(kept)
        .hasSizeLessThan(written.events.size())
        .isEqualTo(written.events.subList(0, kept.size()));
    Files.delete(file);
  }

  private static List<Object> replay(Path file) throws IOException {
    var recorder = new Recorder();
    try (var journal = new ResultJournal(file, false)) {
      journal.replay(recorder);
    }
    return recorder.events;
  }
}
