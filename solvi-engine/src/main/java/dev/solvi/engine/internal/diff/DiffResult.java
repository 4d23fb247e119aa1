package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.impact.ImpactReport;
import dev.solvi.engine.internal.diff.where.Where;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a diff found. All of its text is fit to be shown.
 *
 * @param baseline its path, or its URL without credentials
 * @param newest the time of its newest decision, if its decisions have times
 * @param unstable the paths at which two runs of the same code differ; they have no groups
 * @param notCompared the paths of outcomes that the baseline lacks
 * @param faults what fails the diff whatever the counts, such as a broken chain
 * @param advice what to do next
 */
public record DiffResult(
    String baseline,
    @Nullable Instant newest,
    Totals totals,
    List<Group> groups,
    List<Obstacle> obstacles,
    List<String> newQuestions,
    List<String> unstable,
    List<String> notCompared,
    Defaults defaults,
    Reading reading,
    List<String> faults,
    List<String> warnings,
    List<String> advice,
    boolean changesTolerated,
    boolean errorsTolerated,
    List<String> showValues,
    List<Catalog> catalogs,
    ImpactReport impact) {
  /** How many decisions rest on {@code solvi.defaults}, and for which inputs. */
  record Defaults(long decisions, List<String> inputs) {}

  /** How many lines or records were no decisions, and what else there is to say of the files. */
  record Reading(long otherLines, List<String> notes) {}

  /** Returns what the verdict rests on or leaves aside, although that fails nothing. */
  List<String> notes() {
    var notes = new ArrayList<>(reading.notes);
    if (defaults.decisions > 0) {
      notes.add(
          "Resting on solvi.defaults for "
              + Names.list(defaults.inputs)
              + ": "
              + Text.count(defaults.decisions, "decision"));
    }
    if (!newQuestions.isEmpty()) {
      notes.add("Not in the baseline, so not compared: " + Names.list(newQuestions));
    }
    return notes;
  }

  /** A system's parts, as they are in the current code. */
  record Catalog(String system, List<Steps.Declared> parts) {}

  /**
   * How many numbers moved by more than the bin before, and at most a percentage of what they were.
   *
   * @param upTo null for the last bin
   * @param count 0 also if it may not be shown
   */
  record Bin(@Nullable Integer upTo, long count) {}

  /** The decisions read, by what became of them. */
  record Totals(long same, long changed, long accepted, long errors, long filtered) {
    long read() {
      return selected() + filtered;
    }

    long selected() {
      return same + changed + accepted + errors;
    }

    /** Whether a count is at most this percentage, as written, of the selected decisions. */
    boolean isWithin(long count, double percent) {
      BigDecimal allowed = BigDecimal.valueOf(percent).multiply(BigDecimal.valueOf(selected(), 2));
      return BigDecimal.valueOf(count).compareTo(allowed) <= 0;
    }
  }

  /**
   * Changes of one kind.
   *
   * @param base for numbers, their total before
   * @param shift for numbers, how far they moved in total; null if that may not be shown
   * @param currency that of its numbers as the data has it, so not to be shown
   * @param reason why they are accepted; null if they are not
   * @param examples where the first few stand in the baseline
   * @param where null if nothing can be said of where they lie
   */
  record Group(
      ChangeKind kind,
      long count,
      BigDecimal base,
      @Nullable BigDecimal shift,
      String currency,
      List<Bin> histogram,
      @Nullable String reason,
      List<GroupCounter.Occurrence> examples,
      @Nullable Where where) {
    Group at(@Nullable Where place) {
      return new Group(kind, count, base, shift, currency, histogram, reason, examples, place);
    }

    boolean isNumeric() {
      return kind.before().equals(Transition.NUMBER)
          && List.of("up", "down").contains(kind.after());
    }

    /** Returns "APPROVE -> REFER", or "down, total -1200 (-4.1%)". */
    String transition() {
      if (!isNumeric()) {
        return kind.before() + " -> " + kind.after();
      }
      if (shift == null) {
        return kind.after();
      }
      String sign = shift.signum() > 0 ? "+" : "";
      String share =
          base.signum() == 0
              ? ""
              : " ("
                  + sign
                  + shift.movePointRight(2).divide(base.abs(), new MathContext(2)).toPlainString()
                  + "%)";
      return kind.after()
          + ", total "
          + sign
          + shift.round(MathContext.DECIMAL64).toPlainString()
          + share;
    }

    ImpactReport.Change asAChange() {
      return new ImpactReport.Change(
          kind.system(),
          kind.question(),
          kind.before(),
          kind.after(),
          count,
          isNumeric() ? shift : null,
          currency,
          where == null
              ? ""
              : where
                  .describe()
                  .replace(" && ", " and ")
                  .replace(" == ", " is ")
                  .replace(" != ", " is not "),
          kind.causes().stream()
              .filter(cause -> !cause.equals(ChangeCause.UNKNOWN))
              .map(ChangeCause::inASentence)
              .toList());
    }

    String causes() {
      return kind.causes().stream().map(ChangeCause::describe).collect(joining("; "));
    }
  }

  /** Decisions that could not be re-run for one reason. */
  record Obstacle(String reason, long count, List<GroupCounter.Occurrence> examples) {
    static Obstacle of(String reason, GroupCounter.Group group) {
      return new Obstacle(reason, group.count, List.copyOf(group.examples));
    }
  }

  boolean ok() {
    return faults.isEmpty() && changesTolerated && errorsTolerated;
  }

  /** Returns "312 of 50,000 decisions changed (prod.db, newest 2026-12-20 14:02 UTC)". */
  String headline() {
    String time =
        newest == null
            ? ""
            : ", newest "
                + newest
                    .truncatedTo(ChronoUnit.MINUTES)
                    .toString()
                    .replace('T', ' ')
                    .replace(":00Z", " UTC");
    String decisions = Text.count(totals.selected(), "decision");
    String finding =
        totals.errors > 0 && totals.errors == totals.selected()
            ? "0 of " + decisions + " compared"
            : Text.number(totals.changed) + " of " + decisions + " changed";
    return finding + " (" + baseline + time + ")";
  }

  /** Returns the counts, which add up. */
  String counts() {
    return Text.count(totals.read(), "decision")
        + " read: "
        + Text.number(totals.same)
        + " same, "
        + Text.number(totals.changed)
        + " changed, "
        + Text.number(totals.accepted)
        + " accepted, "
        + Text.number(totals.errors)
        + " could not be re-run, "
        + Text.number(totals.filtered)
        + " filtered out";
  }

  /** Returns a group's question, with its system if the groups are of several. */
  String question(Group group) {
    boolean several =
        groups.stream().anyMatch(other -> !other.kind().system().equals(group.kind().system()));
    return (several ? group.kind().system().replaceFirst(".*\\.", "") + ": " : "")
        + group.kind().question();
  }
}
