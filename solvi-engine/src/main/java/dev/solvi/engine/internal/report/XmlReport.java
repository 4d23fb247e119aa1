package dev.solvi.engine.internal.report;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a Surefire suite for each case file. */
public final class XmlReport implements ResultSink {
  /** GitLab ignores a report of 30 MB, so a larger suite goes on in another file. */
  private static final long MAX_BYTES = 25_000_000;

  /** Leaves room for the prefix and a number within a file name's 255 bytes. */
  private static final int MAX_NAME = 180;

  private final ModuleLayout layout;
  private final FailureText stories;
  private final Path scratch;
  private final String goal;
  private final Set<String> taken = new HashSet<>();
  private String path = "";
  private String stem = "";
  private String name = "";
  private @Nullable XmlSuite suite;

  public XmlReport(ModuleLayout layout, FailureText stories, Path scratch) {
    this(layout, stories, scratch, "test");
  }

  public XmlReport(ModuleLayout layout, FailureText stories, Path scratch, String goal) {
    this.goal = goal;
    this.layout = layout;
    this.stories = stories;
    this.scratch = scratch;
  }

  @Override
  public void start(Path file) {
    path = layout.onConsole(file);
    String fileName = file.getFileName().toString().replaceFirst("(?i)\\.json$", "");
    var names = new ArrayList<>(layout.packageOf(file).orElseGet(() -> folders(file)));
    names.add(fileName);
    stem = String.join(".", names).replaceAll("[^\\w.-]", "_");
    stem = stem.substring(Math.max(0, stem.length() - MAX_NAME));
  }

  private List<String> folders(Path file) {
    Path folder = requireNonNull(file.getParent());
    if (!file.startsWith(layout.base())) {
      return List.of(String.valueOf(folder.getFileName()));
    }
    return folder.equals(layout.base())
        ? List.of()
        : List.of(layout.inModule(folder).split("/", -1));
  }

  @Override
  public void add(CaseResult result) throws IOException {
    if (result.ok()) {
      suite().add(result.name(), result.kind(), result.nanos(), "", result.notes());
    } else {
      List<String> body = with(stories.of(path, result, true), result.stackTrace());
      suite()
          .add(
              result.name(),
              result.kind(),
              result.nanos(),
              String.join("; ", result.problems()),
              body);
    }
    if (suite().size() > MAX_BYTES) {
      publish();
    }
  }

  @Override
  public void end(FileResult result) throws IOException {
    if (result.skipped() > 0) {
      suite()
          .skip(
              "(the service's cases)",
              Text.count(result.skipped(), "case") + " skipped, " + FileResult.WHY_SKIPPED);
    }
    if (!result.errors().isEmpty()) {
      List<String> body = with(stories.of(path, result), result.stackTrace());
      suite().add("(the file)", CaseResult.Kind.ERROR, 0, result.errors().get(0).message(), body);
    }
    publish();
  }

  /** Writes the suite of the fuzzing, if there was any. */
  public void add(FuzzReport fuzz) throws IOException {
    if (!fuzz.isEmpty()) {
      stem = "fuzzing";
      fuzz.addTo(suite());
      publish();
    }
  }

  /** Writes a suite for each corpus. */
  public void add(CorpusReport corpora) throws IOException {
    for (CorpusResult result : corpora.results()) {
      start(result.file());
      corpora.addTo(suite(), result);
      publish();
    }
  }

  private static List<String> with(List<String> story, List<String> stackTrace) {
    return Stream.concat(story.stream(), stackTrace.stream()).toList();
  }

  private XmlSuite suite() throws IOException {
    if (suite == null) {
      name = stem;
      for (int n = 2; !taken.add(name.toLowerCase(Locale.ROOT)); n++) {
        name = stem + "-" + n;
      }
      // With the module's name, since CI servers merge tests of one name across a whole build.
      suite = new XmlSuite("solvi." + goal + "." + layout.name() + "." + name, scratch);
    }
    return suite;
  }

  private void publish() throws IOException {
    if (suite != null) {
      suite.publish(layout.xmlReports().resolve(ModuleLayout.xmlPrefix(goal) + name + ".xml"));
      suite = null;
    }
  }
}
