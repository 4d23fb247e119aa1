package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.inbox.Inbox;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** Checks and pins one corpus, as the goals do. Single quotes in a text stand for double. */
abstract class CorpusFixture {
  static final String INBOX = "com.acme.inbox.Inbox#";

  @TempDir Path module;
  CrashGuard crashGuard = CrashGuard.NONE;
  @Nullable SubjectName subject;
  boolean force;

  Path corpus() {
    return module.resolve("real.corpus.json");
  }

  void write(String json) throws IOException {
    Files.writeString(corpus(), json.replace('\'', '"'));
  }

  String read() throws IOException {
    return Files.readString(corpus()).replace('"', '\'');
  }

  void edit(String from, String to) throws IOException {
    assertThat(read()).containsOnlyOnce(from);
    write(read().replace(from, to));
  }

  ModuleLayout layout() {
    return GoalRunner.layout("inbox", module, List.of(module), GoalRunner.locationOf(Inbox.class));
  }

  FinishedGoal check() throws IOException {
    var test =
        new Request.Test(List.of(), null, subject, null, SearchSettings.NONE, List.of(corpus()));
    return run(test);
  }

  private FinishedGoal run(Request.Goal goal) throws IOException {
    Path scratch = Files.createTempDirectory(module, "scratch");
    return new GoalRunner(layout()).scratch(scratch).crashGuard(crashGuard).run(goal);
  }

  FinishedGoal pin() throws IOException {
    return pin(null, List.of());
  }

  FinishedGoal importing(String file, String content, String... fields) throws IOException {
    return pin(
        Files.writeString(module.resolve(file), content.replace('\'', '"')), List.of(fields));
  }

  FinishedGoal pin(@Nullable Path source, List<String> fields) throws IOException {
    var request =
        new Request.Pin(
            List.of(corpus()),
            new SubjectSelection(subject, null, null, null, List.of()),
            source == null ? null : SourceSpec.at(source.toString()),
            fields,
            List.of(),
            force);
    return run(request);
  }

  String written(String path) throws IOException {
    return Files.readString(module.resolve("target").resolve(path)).replace('"', '\'');
  }
}
