package dev.solvi.engine.internal.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.SubjectVocabularies;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.Sha256;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a corpus: each is asked as it is, and under each perturbation. */
final class CorpusPass {
  private final CorpusFile corpus;
  private final CorpusRowDecider decider;

  private final CriticalAnswers critical;
  private final CorpusPathCheck names;
  private final List<PerturbationTally> perturbations;

  /** The line of each input by its hash, which is all that grows with the corpus. */
  private final Map<UUID, Integer> seen = new HashMap<>();

  private final CorpusRowSample moved = new CorpusRowSample();
  private final CorpusRowSample unpinned = new CorpusRowSample();
  private final CorpusRowSample faults = new CorpusRowSample();
  private final SubjectVocabularies vocabularies = new SubjectVocabularies();
  private int rows;
  private int unanswered;
  private int items;

  CorpusPass(
      CorpusFile corpus, GuardedSubject subject, SubjectLoader subjects, CrashGuard crashGuard)
      throws CaseFileException {
    var decider = new CorpusRowDecider(subject, corpus.header().tolerance(), crashGuard);
    var critical = new CriticalAnswers(corpus.header().critical());
    this.corpus = corpus;
    this.decider = decider;

    this.critical = critical;
    this.names = new CorpusPathCheck(corpus.header(), subject.schema());
    this.perturbations =
        Perturbation.all(corpus, subjects).stream()
            .map(
                perturbation ->
                    new PerturbationTally(perturbation, decider, critical, corpus.header()))
            .toList();
  }

  SubjectSchema schema() {
    return decider.subject().schema();
  }

  /** Whether no row with this imported input has been offered before. */
  boolean isNew(Example row) {
    return seen.putIfAbsent(hashOf(row), 0) == null;
  }

  /** Rejects a row of the file that repeats another. Only a person knows which of them to keep. */
  boolean admits(CorpusRowOrigin origin, Example row) {
    Integer first = seen.putIfAbsent(hashOf(row), row.line());
    if (first != null) {
      reject(origin, "repeats the row at line " + first + "; delete one of them", "");
    }
    return first == null;
  }

  private UUID hashOf(Example row) {
    String hash = Sha256.of(CorpusRows.identity(row.query()));
    return new UUID(
        Long.parseUnsignedLong(hash, 0, 16, 16), Long.parseUnsignedLong(hash, 16, 32, 16));
  }

  void reject(CorpusRowOrigin origin, String why, String detail) {
    rows++;
    faults.add(() -> origin.line(why, () -> detail));
  }

  /**
   * Asks a row, and returns its answers if they are not the pinned ones.
   *
   * @param twice whether such answers are asked for again, to see that they can be pinned
   */
  @Nullable ObjectNode examine(CorpusRowOrigin origin, Example row, boolean twice) {
    int item = items;
    items += 1 + perturbations.size();
    boolean pinned = row.expectation().wantsAnswers();
    Outcome outcome;
    List<Mismatch> mismatches;
    try {
      outcome = decider.decide(row.query(), item);
      names.notice(origin, outcome);
      mismatches = pinned ? decider.compare(row, outcome) : List.of();
      if ((!pinned || !mismatches.isEmpty()) && decider.needsATime(row, outcome, item)) {
        throw new RowException(
            "its answer depends on the time; give the row or the corpus a \"clock\", as in"
                + " \"clock\": \"2026-01-31T09:00:00+01:00\"");
      }
      if (twice && (!pinned || !mismatches.isEmpty())) {
        requireRepeatable(decider.pinned(row, outcome), item);
      }
    } catch (RowException e) {
      reject(origin, e.reason(), e.detail());
      return null;
    }
    rows++;
    unanswered +=
        !outcome.isAnswered()
                || outcome.answers().values().stream().allMatch(AnswerValue::isAbstention)
            ? 1
            : 0;
    ObjectNode answers = decider.written(outcome);
    critical.notice(answers);
    for (int i = 0; i < perturbations.size(); i++) {
      perturbations.get(i).add(origin, decider.pinned(row, outcome), item + 1 + i);
    }
    if (!pinned) {
      unpinned.add(() -> origin.line("", () -> "gets " + JsonWriter.brief(answers)));
    } else if (!mismatches.isEmpty()) {
      moved.add(() -> origin.line("", () -> decider.describe(mismatches)));
    } else {
      return null;
    }
    return answers;
  }

  /**
   * Whether a row gets other answers than the input that it was cut from. Any fault of the row
   * itself is left to {@link #examine}.
   */
  boolean differsFrom(Example row, Query whole) {
    int item = items++;
    try {
      Example pinned = decider.pinned(row, decider.decide(row.query(), item));
      return !decider.compare(pinned, decider.decide(whole, item)).isEmpty()
          && decider.compare(pinned, decider.decide(row.query(), item)).isEmpty();
    } catch (RowException e) {
      return false;
    }
  }

  /** Whether a row has no time and needs one. Any fault of the row is left to {@link #examine}. */
  boolean needsATime(Example row) {
    int item = items++;
    try {
      return row.query().clock() == null
          && decider.needsATime(row, decider.decide(row.query(), item), item);
    } catch (RowException e) {
      return false;
    }
  }

  private void requireRepeatable(Example row, int item) {
    List<Mismatch> mismatches = decider.compare(row, decider.decide(row.query(), item));
    if (!mismatches.isEmpty()) {
      CodeVocabulary words = vocabularies.of(schema());
      List<String> paths =
          mismatches.stream()
              .flatMap(mismatch -> decider.differences(mismatch).stream())
              .map(at -> words.withoutData(at.path(), key -> false).toString())
              .distinct()
              .toList();
      var ignore = new ArrayList<>(corpus.header().ignored());
      ignore.addAll(paths);
      throw new RowException(
          "asked twice, it gets two answers to "
              + Names.list(paths)
              + "; make the code repeatable, or give the corpus \"ignore\": "
              + JsonWriter.spaced(Json.array(ignore)));
    }
  }

  /** If all rows have moved to saying nothing, a check lists them, and pinning refuses. */
  CorpusResult result(boolean pinning) throws CaseFileException {
    if (rows == 0) {
      throw new CaseFileException(
          1, "the corpus has no rows; import some with solvi:pin and solvi.inputs=inputs.csv");
    }
    if (unanswered == rows && (pinning || moved.rows().count() == 0)) {
      throw new CaseFileException(
          1,
          "every row throws or abstains, so the subject is broken or the inputs are not named as it reads them");
    }
    boolean answered = unanswered + faults.rows().count() < rows;
    if (answered) {
      names.requireAllMatched();
    }
    return new CorpusResult(
        corpus.file(),
        List.of(),
        answered ? critical.warnings(schema()) : List.of(),
        rows,
        moved.rows(),
        unpinned.rows(),
        faults.rows(),
        faults.rows().count() == rows
            ? List.of()
            : perturbations.stream().map(PerturbationTally::result).toList());
  }
}
