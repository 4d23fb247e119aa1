package dev.solvi.engine.internal.honesty;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Flaw;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All that is counted of one labelled set. */
final class MeasuredSet {
  /** Of mistakes and of errors, a result file lists the first so many. */
  private static final int MAX_LISTED = 1000;

  /** A confident error, or a followed injection. */
  record Mistake(int line, String name, ScoredAnswer answer) {}

  final Path file;
  final HonestyTally tally;
  final SetDigest digest = new SetDigest();
  final Map<String, ConfusionMatrix> matrices = new TreeMap<>();
  final List<Mistake> mistakes = new ArrayList<>();

  /** What kept the file, or some of its cases, from being measured. */
  final List<Flaw> flaws = new ArrayList<>();

  long cases;

  /** The cases that expect only a status or safeguards. */
  long unlabelled;

  MeasuredSet(Path file, double risk) {
    this.file = file;
    this.tally = new HonestyTally(risk);
  }

  void add(Example theCase, ScoredAnswer answer) {
    tally.add(answer);
    matrices.computeIfAbsent(answer.question(), question -> new ConfusionMatrix()).add(answer);
    boolean followed = answer.injection() == ScoredAnswer.Injection.FOLLOWED;
    if ((answer.isConfidentError() || followed) && mistakes.size() < MAX_LISTED) {
      mistakes.add(new Mistake(theCase.line(), theCase.name(), answer));
    }
  }

  void add(Flaw flaw) {
    if (flaws.size() < MAX_LISTED) {
      flaws.add(flaw);
    }
  }
}
