package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.source.casefile.CaseNameGlob;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs case files, one at a time. Subjects are shared between the files of one runner. The cases of
 * a running service are only read, and counted as skipped.
 */
public final class CaseFileRunner {
  private static final String FOREIGN =
      "left alone: no entry has a \"state\", so it is taken for another tool's file";

  private final ModuleLayout layout;
  private final SubjectLoader subjects;
  private final @Nullable SubjectName configured;
  private final Predicate<String> filter;
  private final CaseListener listener;

  public CaseFileRunner(
      ModuleLayout layout,
      ClassLoader loader,
      @Nullable SubjectName configured,
      @Nullable String filter,
      CaseListener listener) {
    this.listener = listener;
    this.layout = layout;
    this.subjects = new SubjectLoader(loader, layout).takingTurns(); // a case may have effects
    this.configured = configured;
    this.filter = CaseNameGlob.of(filter);
  }

  /** Returns the subjects that are set up so far, for others to share. */
  public SubjectLoader subjects() {
    return subjects;
  }

  /** Runs the cases with the wanted indexes into the sink, and returns how the file went. */
  public FileResult run(Path file, IntPredicate wanted, CrashGuard crashGuard, CaseResultSink sink)
      throws IOException {
    return new FilePass(file, wanted, crashGuard, sink).run();
  }

  private final class FilePass {
    private final Path file;
    private final IntPredicate wanted;
    private final CrashGuard crashGuard;
    private final CaseResultSink sink;

    private List<String> stackTrace = List.of();
    private @Nullable CaseRunner runner;
    private int filteredOut;
    private int skipped;

    FilePass(Path file, IntPredicate wanted, CrashGuard crashGuard, CaseResultSink sink) {
      this.file = file;
      this.wanted = wanted;
      this.crashGuard = crashGuard;
      this.sink = sink;
    }

    FileResult run() throws IOException {
      List<Flaw> flaws = List.of();
      try {
        enterLoading();
        Optional<CaseFileHeader> header = CaseFileScanner.of(file);
        if (header.isEmpty()) {
          return new FileResult(List.of(), List.of(), List.of(FOREIGN), 0, 0);
        }
        runCases(header.get());
      } catch (CaseFileException e) {
        flaws = e.flaws();
      }
      return new FileResult(flaws, stackTrace, List.of(), filteredOut, skipped);
    }

    private void runCases(CaseFileHeader header) throws CaseFileException, IOException {
      try (var reader = new CaseReader(file, header, filter, () -> types(header))) {
        for (Example next = reader.next(); next != null; next = reader.next()) {
          if (!filter.test(next.name())) {
            filteredOut++;
          } else if (header.service() != null && next.flaws().isEmpty()) {
            skipped++;
          } else if (wanted.test(next.index())) {
            sink.add(runCase(next, header));
          }
          enterLoading();
        }
      }
    }

    private CaseResult runCase(Example next, CaseFileHeader header) throws CaseFileException {
      return next.flaws().isEmpty()
          ? runner(header).run(next, crashGuard)
          : CaseRunner.flawed(next);
    }

    private void enterLoading() throws CaseFileException {
      String crashCause = crashGuard.enter(CrashGuard.LOADING);
      if (crashCause != null) {
        throw new CaseFileException(1, crashCause);
      }
    }

    /** Loads the subject first, so that a failure to set it up comes with its stack trace. */
    private CaseTypes types(CaseFileHeader header) throws CaseFileException {
      if (header.service() != null) {
        return CaseTypes.UNKNOWN;
      }
      runner(header);
      return CaseFileWithSubject.of(file, header, layout, subjects, configured).types();
    }

    /** Loads the subject when the first case needs it, so that a filter spares the other files'. */
    private CaseRunner runner(CaseFileHeader header) throws CaseFileException {
      if (runner == null) {
        try {
          SubjectSpec spec =
              CaseFileWithSubject.of(file, header, layout, subjects, configured).spec();
          GuardedSubject subject = subjects.load(spec);
          subject.schema().requireSound();
          runner =
              new CaseRunner(
                  subject, header.name() != null ? header.name() : subjects.nameOf(spec), listener);
        } catch (SubjectException e) {
          stackTrace = e.getCause() == null ? List.of() : StackTraces.stackTrace(e.getCause());
          throw new CaseFileException(header.line(e.key()), e.getMessage());
        }
      }
      return runner;
    }
  }
}
