package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.CaseReader;
import dev.solvi.engine.internal.casefile.Flaw;
import dev.solvi.engine.internal.casefile.Header;
import dev.solvi.engine.internal.casefile.NameFilter;
import dev.solvi.engine.internal.casefile.Suite;
import dev.solvi.engine.internal.casefile.Survey;
import dev.solvi.engine.internal.csv.CaseTypes;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.report.CaseResult;
import dev.solvi.engine.internal.report.FileResult;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.engine.internal.subject.Thrown;
import dev.solvi.internal.muting.Muting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs case files, one at a time. Subjects are shared between the files of one runner. The cases of
 * a running service are only read, and counted as skipped.
 */
public final class FileRunner {
  private static final String FOREIGN =
      "left alone: no entry has a \"state\", so it is taken for another tool's file";

  private final Layout layout;
  private final Subjects subjects;
  private final @Nullable SubjectName configured;
  private final Predicate<String> filter;
  private final Witness witness;
  private final Set<Subject> warnedAbout = new HashSet<>();

  public FileRunner(
      Layout layout,
      ClassLoader loader,
      @Nullable SubjectName configured,
      @Nullable String filter,
      Witness witness) {
    this.witness = witness;
    this.layout = layout;
    this.subjects = new Subjects(loader, layout);
    this.configured = configured;
    this.filter = NameFilter.of(filter);
  }

  /** Returns the subjects that are set up so far, for others to share. */
  public Subjects subjects() {
    return subjects;
  }

  /** Adds the result of each case to the sink, and returns how the file as a whole went. */
  public FileResult run(Path file, Supervisor supervisor, ResultSink sink) throws IOException {
    return new Pass(file, supervisor, sink).run();
  }

  private final class Pass {
    private final Path file;
    private final Supervisor supervisor;
    private final ResultSink sink;
    private final List<String> warnings = new ArrayList<>();

    private List<String> stackTrace = List.of();
    private @Nullable CaseRunner runner;
    private int filteredOut;
    private int skipped;

    Pass(Path file, Supervisor supervisor, ResultSink sink) {
      this.file = file;
      this.supervisor = supervisor;
      this.sink = sink;
    }

    FileResult run() throws IOException {
      List<Flaw> flaws = List.of();
      try {
        enterLoading();
        Optional<Header> header = Survey.of(file);
        if (header.isEmpty()) {
          return new FileResult(List.of(), List.of(), List.of(FOREIGN), 0);
        }
        runCases(header.get());
      } catch (CaseFileException e) {
        flaws = e.flaws();
      }
      var errors =
          flaws.stream().map(flaw -> new FileResult.Fault(flaw.line(), flaw.message())).toList();
      return new FileResult(errors, stackTrace, warnings, filteredOut, skipped);
    }

    private void runCases(Header header) throws CaseFileException, IOException {
      try (var reader = new CaseReader(file, header, filter, () -> types(header))) {
        for (Case next = reader.next(); next != null; next = reader.next()) {
          if (!filter.test(next.name())) {
            filteredOut++;
          } else if (header.service() != null && next.flaws().isEmpty()) {
            skipped++;
          } else if (!supervisor.isReported(next.index())) {
            sink.add(runCase(next, header));
          }
          enterLoading();
        }
      }
    }

    private CaseResult runCase(Case next, Header header) throws CaseFileException {
      if (!next.flaws().isEmpty()) {
        return CaseRunner.flawed(next);
      }
      CaseRunner loaded = runner(header);
      String obituary = supervisor.enter(next.index());
      return obituary != null ? CaseRunner.error(next, obituary) : loaded.run(next);
    }

    private void enterLoading() throws CaseFileException {
      String obituary = supervisor.enter(Death.LOADING);
      if (obituary != null) {
        throw new CaseFileException(1, obituary);
      }
    }

    /** Loads the subject first, so that a failure to set it up comes with its stack trace. */
    private CaseTypes types(Header header) throws CaseFileException {
      if (header.service() != null) {
        return CaseTypes.UNKNOWN;
      }
      runner(header);
      return Suite.of(file, header, layout, subjects, configured).types();
    }

    /** Loads the subject when the first case needs it, so that a filter spares the other files'. */
    private CaseRunner runner(Header header) throws CaseFileException {
      if (runner == null) {
        try {
          SubjectSpec spec = Suite.of(file, header, layout, subjects, configured).spec();
          Subject subject = Muting.during(true, () -> subjects.load(spec));
          if (warnedAbout.add(subject)) {
            warnings.addAll(subject.warnings());
          }
          runner =
              new CaseRunner(
                  subject, header.name() != null ? header.name() : subjects.nameOf(spec), witness);
        } catch (SubjectException e) {
          stackTrace = e.getCause() == null ? List.of() : Thrown.stackTrace(e.getCause());
          throw new CaseFileException(header.line(e.key()), e.getMessage());
        }
      }
      return runner;
    }
  }
}
