package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.inbox.Inbox;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.Target;
import dev.solvi.engine.internal.report.ConsoleReport;
import dev.solvi.engine.internal.report.CorpusReport;
import dev.solvi.engine.internal.report.FuzzReport;
import dev.solvi.engine.internal.report.FuzzResult;
import dev.solvi.engine.internal.report.JsonReport;
import dev.solvi.engine.internal.report.Stories;
import dev.solvi.engine.internal.report.XmlReport;
import dev.solvi.engine.internal.subject.Subjects;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** Checks and pins one corpus, as the goals do. Single quotes in a text stand for double. */
abstract class CorpusBench {
  static final String INBOX = "com.acme.inbox.Inbox#";

  @TempDir Path module;
  Attendant attendant = Attendant.NONE;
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

  Layout layout() {
    Path classes =
        Path.of(
            URI.create(Inbox.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    return new Layout(
        "inbox", module, module, List.of(module), List.of(classes), module.resolve("target"));
  }

  Ended check() throws IOException {
    Layout layout = layout();
    ClassLoader loader = getClass().getClassLoader();
    var test =
        new Request.Test(
            List.of(), null, subject, "mvn solvi:test", null, Search.NONE, List.of(corpus()));
    CorpusReport report =
        CorpusChecks.run(
            new Searches.Setting(layout, loader, test, Duration.ZERO, Attendant.NONE),
            new Subjects(loader, layout),
            file -> attendant);
    new XmlReport(layout, Stories.WITHOUT_COMMAND, module).add(report);
    new JsonReport(layout, module)
        .publish(new FuzzReport(layout, Stories.WITHOUT_COMMAND, FuzzResult.NONE), report);
    return Ended.of(report.addTo(new ConsoleReport(layout, Stories.WITHOUT_COMMAND).outcome(null)));
  }

  Ended pin() throws IOException {
    return pin(null, List.of());
  }

  Ended importing(String file, String content, String... fields) throws IOException {
    return pin(
        Files.writeString(module.resolve(file), content.replace('\'', '"')), List.of(fields));
  }

  Ended pin(@Nullable Path source, List<String> fields) throws IOException {
    var request =
        new Request.Pin(
            List.of(corpus()),
            new Target(subject, null, null, null, List.of()),
            source == null ? null : Feed.at(source.toString()),
            fields,
            List.of(),
            force);
    return Ended.of(
        PinGoal.run(
            layout(),
            getClass().getClassLoader(),
            request,
            file -> attendant,
            Files.createDirectories(module.resolve("scratch"))));
  }

  String written(String path) throws IOException {
    return Files.readString(module.resolve("target").resolve(path)).replace('"', '\'');
  }
}
