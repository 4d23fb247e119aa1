package dev.solvi.engine.internal.stability;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.casefile.Assertion;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.NameFilter;
import dev.solvi.engine.internal.casefile.Suite;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.report.CorpusResult;
import dev.solvi.engine.internal.report.FileResult;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.internal.muting.Muting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks corpora, one at a time. Subjects are shared between them. */
public final class Corpora {
  private final Layout layout;
  private final Subjects subjects;
  private final @Nullable SubjectName configured;

  /** The configured subject is for the files that name none. */
  public Corpora(Layout layout, Subjects subjects, @Nullable SubjectName configured) {
    this.layout = layout;
    this.subjects = subjects;
    this.configured = configured;
  }

  /** Returns the corpora whose file names match a glob; without one, all. */
  public static Predicate<Path> matching(@Nullable String filter) {
    Predicate<String> name = NameFilter.of(filter);
    return file -> name.test(String.valueOf(file.getFileName()));
  }

  /** Asks every row and applies every perturbation. A fault in the file is part of the result. */
  public CorpusResult check(Path file, Attendant attendant) throws IOException {
    String path = layout.onConsole(file);
    try {
      Corpus corpus = open(file, attendant);
      Examination examination = examination(corpus, specOf(corpus), attendant);
      corpus.forEachRow(
          entry -> {
            Origin origin = Origin.inCorpus(path, entry);
            try {
              CorpusRow row = CorpusRow.of(entry, corpus.header());
              if (examination.admits(origin, entry.line(), row)) {
                examination.examine(origin, row, false);
              }
            } catch (CaseFileException e) {
              examination.reject(origin, String.valueOf(e.getMessage()), "");
            }
          });
      return examination.result(false);
    } catch (CaseFileException e) {
      return unusable(file, e);
    } finally {
      attendant.enter(Death.IDLE);
    }
  }

  /** Returns the rows of a corpus that has passed its check. */
  public List<Assertion> assertions(Path file) throws CaseFileException, IOException {
    Corpus corpus = Corpus.survey(file);
    SubjectSpec spec = specOf(corpus);
    String path = layout.onConsole(file);
    var assertions = new ArrayList<Assertion>();
    corpus.forEachRow(
        entry -> {
          CorpusRow row = CorpusRow.of(entry, corpus.header());
          JsonNode pinned = requireNonNull(row.pinned());
          assertions.add(
              new Assertion(
                  path + ":" + entry.line(),
                  spec,
                  row.query(),
                  (subject, reply) -> new Answerer(subject, corpus.header()).keeps(pinned, reply)));
        });
    return assertions;
  }

  static Corpus open(Path file, Attendant attendant) throws CaseFileException, IOException {
    String obituary = attendant.enter(Death.LOADING);
    if (obituary != null) {
      throw new CaseFileException(1, obituary);
    }
    return Corpus.survey(file);
  }

  SubjectSpec specOf(Corpus corpus) throws CaseFileException {
    try {
      return Suite.of(corpus.file(), corpus.header().common(), layout, subjects, configured).spec();
    } catch (CaseFileException e) {
      throw new CaseFileException(
          1, String.valueOf(e.getMessage()).replace("\"cases\"", "\"rows\""));
    }
  }

  Examination examination(Corpus corpus, SubjectSpec spec, Attendant attendant)
      throws CaseFileException {
    try {
      return new Examination(
          corpus, Muting.during(true, () -> subjects.load(spec)), subjects, attendant);
    } catch (SubjectException e) {
      throw new CaseFileException(corpus.header().common().line(e.key()), e.getMessage());
    }
  }

  static CorpusResult unusable(Path file, CaseFileException cause) {
    return CorpusResult.unusable(
        file,
        cause.flaws().stream()
            .map(flaw -> new FileResult.Fault(flaw.line(), flaw.message()))
            .toList());
  }
}
