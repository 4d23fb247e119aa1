package dev.solvi.engine.internal.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.CorpusResult;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a corpus: each is asked as it is, and under each perturbation. */
final class CorpusPass {
  private final CorpusFile corpus;
  private final RowAnswers answerer;
  private final CrashGuard crashGuard;
  private final CriticalAnswers critical;
  private final List<PerturbationTally> ratchets;

  /** The line of each input by its hash, which is all that grows with the corpus. */
  private final Map<UUID, Integer> seen = new HashMap<>();

  private final RowList moved = new RowList();
  private final RowList unpinned = new RowList();
  private final RowList faults = new RowList();
  private int rows;
  private int silent;
  private int items;

  CorpusPass(CorpusFile corpus, Subject subject, SubjectLoader subjects, CrashGuard crashGuard)
      throws CaseFileException {
    var answerer = new RowAnswers(subject, corpus.header());
    var critical = new CriticalAnswers(corpus.header().critical());
    this.corpus = corpus;
    this.answerer = answerer;
    this.crashGuard = crashGuard;
    this.critical = critical;
    this.ratchets =
        Perturbation.all(corpus, subjects).stream()
            .map(perturbation -> new PerturbationTally(perturbation, answerer, critical))
            .toList();
  }

  Subject subject() {
    return answerer.subject();
  }

  /** Whether no row with this imported input has been offered before. */
  boolean isNew(CorpusRow row) {
    return seen.putIfAbsent(hashOf(row), 0) == null;
  }

  /** Rejects a row of the file that repeats another. Only a person knows which of them to keep. */
  boolean admits(RowOrigin origin, int line, CorpusRow row) {
    Integer first = seen.putIfAbsent(hashOf(row), line);
    if (first != null) {
      reject(origin, "repeats the row at line " + first + "; delete one of them", "");
    }
    return first == null;
  }

  private UUID hashOf(CorpusRow row) {
    String hash = Sha256.of(row.identity());
    return new UUID(
        Long.parseUnsignedLong(hash, 0, 16, 16), Long.parseUnsignedLong(hash, 16, 32, 16));
  }

  void reject(RowOrigin origin, String why, String detail) {
    rows++;
    faults.add(() -> origin.line(why, () -> detail));
  }

  /**
   * Asks a row, and returns its answers if they are not the pinned ones.
   *
   * @param twice whether such answers are asked for again, to see that they can be pinned
   */
  @Nullable ObjectNode examine(RowOrigin origin, CorpusRow row, boolean twice) {
    int item = items;
    items += 1 + ratchets.size();
    ObjectNode answers;
    List<RowAnswers.Move> moves;
    try {
      String crashCause = crashGuard.enter(item);
      if (crashCause != null) {
        throw new RowAnswers.Unanswerable(crashCause, "");
      }
      answers = answerer.ask(row.query());
      moves = row.pinned() == null ? List.of() : answerer.moves(row.pinned(), answers);
      if (twice && (row.pinned() == null || !moves.isEmpty())) {
        requireRepeatable(row, answers);
      }
    } catch (RowAnswers.Unanswerable e) {
      reject(origin, e.why(), e.detail);
      return null;
    }
    rows++;
    silent += answerer.saysNothing(answers) ? 1 : 0;
    critical.notice(answers);
    perturb(origin, row.query(), answers, item);
    if (row.pinned() == null) {
      unpinned.add(() -> origin.line("", () -> "gets " + JsonWriter.brief(answers)));
    } else if (!moves.isEmpty()) {
      moved.add(() -> origin.line("", () -> RowAnswers.Move.describe(moves)));
    } else {
      return null;
    }
    return answers;
  }

  private void requireRepeatable(CorpusRow row, ObjectNode answers) throws RowAnswers.Unanswerable {
    List<RowAnswers.Move> moves = answerer.moves(answers, answerer.ask(row.query()));
    if (!moves.isEmpty()) {
      throw new RowAnswers.Unanswerable(
          "asked twice, it gets two answers to "
              + moves.get(0).question()
              + "; list the questions to pin in \"ask\"",
          "");
    }
  }

  private void perturb(RowOrigin origin, Query query, ObjectNode answers, int item) {
    for (int i = 0; i < ratchets.size(); i++) {
      String crashCause = crashGuard.enter(item + 1 + i);
      if (crashCause != null) {
        ratchets.get(i).failed(origin, crashCause, "");
      } else {
        ratchets.get(i).add(origin, query, answers);
      }
    }
  }

  /** If all rows have moved to saying nothing, a check lists them, and pinning refuses. */
  CorpusResult result(boolean pinning) throws CaseFileException {
    if (rows == 0) {
      throw new CaseFileException(
          1, "the corpus has no rows; import some with mvn solvi:pin -Dsolvi.inputs=inputs.csv");
    }
    if (silent == rows && (pinning || moved.rows().count() == 0)) {
      throw new CaseFileException(
          1,
          "every row throws or abstains, so the subject is broken or the inputs are not named as it reads them");
    }
    boolean answered = silent + faults.rows().count() < rows;
    return new CorpusResult(
        corpus.file(),
        List.of(),
        answered ? critical.doubts(answerer.subject()) : List.of(),
        rows,
        moved.rows(),
        unpinned.rows(),
        faults.rows(),
        faults.rows().count() == rows
            ? List.of()
            : ratchets.stream().map(PerturbationTally::result).toList());
  }
}
