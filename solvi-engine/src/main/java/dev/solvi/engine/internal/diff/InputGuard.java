package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.solvi.Response;
import dev.solvi.Trace;
import dev.solvi.engine.internal.diff.AbsentInputs.Absent;
import dev.solvi.engine.internal.diff.AbsentInputs.Kind;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.internal.diff.CallNotes;
import dev.solvi.internal.diff.RecorderNotes;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Refuses to re-run a decision whose code reads an input that was not recorded for it. The code
 * would get null, and might well give the recorded answer. Thread-safe.
 */
final class InputGuard {
  private final OmittedInputs omitted;
  private final InputDefaults defaults;
  private final Commands commands;

  InputGuard(OmittedInputs omitted, InputDefaults defaults, Commands commands) {
    this.omitted = omitted;
    this.defaults = defaults;
    this.commands = commands;
  }

  /**
   * Checks a decision's state.
   *
   * @throws RowException with the line that supplies what it lacks
   */
  void check(DiffSubject subject, Baseline.Item item, Query query) {
    List<Absent> absent = subject.absentInputs().in(query);
    if (absent.isEmpty()) {
      return;
    }
    Response recorded = requireNonNull(query.recorded());
    requireNotLeftOut(absent, recorded);
    var never = new ArrayList<>(absent);
    never.removeIf(
        input -> defaults.leavesAbsent(input.path()) || wasAbsentThen(input, recorded, subject));
    // Where other rows have an input, this one may have left out its null, unless it has every
    // field.
    List<Absent> perhapsNull =
        never.stream()
            .filter(input -> input.kind() != Kind.FIELD || !CallNotes.isLive(recorded))
            .toList();
    Map<Absent, OmittedInputs.Reason> reasons = omitted.explain(perhapsNull, item, query);
    never.removeIf(input -> reasons.get(input) == OmittedInputs.Reason.NULL);
    List<Absent> later =
        never.stream()
            .filter(input -> reasons.get(input) == OmittedInputs.Reason.NOT_RECORDED_THEN)
            .toList();
    never.removeAll(later);
    if (!never.isEmpty() || !later.isEmpty()) {
      throw new RowException(never.isEmpty() ? adviceForAPart(later) : advice(never));
    }
  }

  private String adviceForAPart(List<Absent> inputs) {
    List<String> paths = inputs.stream().map(input -> input.path().toString()).toList();
    return ("the code reads %s, which only another part of the baseline has; supply it with %s,"
            + " or if it was null here, say so with %s")
        .formatted(
            Names.list(paths),
            supplying(inputs),
            commands.set("defaults=" + String.join("=,", paths) + "="));
  }

  private String supplying(List<Absent> inputs) {
    return commands.set(
        "defaults="
            + inputs.stream()
                .map(input -> input.path() + "=" + sample(input))
                .collect(joining(",")));
  }

  /** What a recorder has left out was no null, whatever other rows have or its own code read. */
  private void requireNotLeftOut(List<Absent> absent, Response recorded) {
    if (!(recorded.notes().get(RecorderNotes.LEFT_OUT) instanceof List<?> paths)) {
      return;
    }
    for (Object written : paths) {
      ValuePath path = ValuePath.parse(String.valueOf(written));
      for (Absent input : absent) {
        if (isAt(path, input) && !defaults.leavesAbsent(input.path())) {
          throw new RowException(
              "the code reads %s, which the recorder left out; record it, or supply it with %s"
                  .formatted(
                      input.path(),
                      commands.set("defaults=" + input.path() + "=" + sample(input))));
        }
      }
    }
  }

  /** A key is looked up at whatever depth, so only its name is known. */
  private static boolean isAt(ValuePath path, Absent input) {
    return path.covers(input.path())
        || (input.kind() == Kind.KEY
            && path.segments().stream()
                .anyMatch(each -> Names.key(each.name()).equals(Names.key(nameOf(input)))));
  }

  /** Whether the record shows that its own code had this input, and got nothing for it either. */
  private static boolean wasAbsentThen(Absent input, Response recorded, DiffSubject subject) {
    Trace trace = recorded.trace();
    Steps steps = subject.code().capability(Steps.class).orElse(null);
    if (steps == null || trace.steps().isEmpty()) {
      return input.kind() == Kind.CLASS
          ? CallNotes.isWhole(recorded)
          : CallNotes.omitted(recorded, input.path().toString());
    }
    return input.kind() == Kind.CLASS
        || steps.readsAsIn(
            trace, input.path().segments().get(0).name(), input.kind() == Kind.PARAMETER);
  }

  private static String nameOf(Absent input) {
    return input.path().segments().get(input.path().segments().size() - 1).name();
  }

  private String advice(List<Absent> inputs) {
    Absent first = inputs.get(0);
    if (first.kind() == Kind.KEY || first.kind() == Kind.ENTRY) {
      return "the code reads %s, which no map in the baseline has; if it is rightly absent, say so with %s, or give it a value there"
          .formatted(first.path(), commands.set("defaults=" + first.path() + "="));
    }
    List<String> paths = inputs.stream().map(input -> input.path().toString()).toList();
    Absent renamed =
        inputs.stream()
            .filter(input -> input.similarKey() != null)
            .findFirst()
            .orElse(inputs.get(0));
    String rename =
        commands.set(
            "renamed=" + requireNonNullElse(renamed.similarKey(), "OLD") + "=" + nameOf(renamed));
    return "the code reads %s, which the baseline never had; supply it with %s%s"
        .formatted(
            Names.list(paths),
            supplying(inputs),
            renamed.kind() == Kind.CLASS ? "" : ", or after a rename add " + rename);
  }

  private static String sample(Absent input) {
    Class<?> type = input.type().getRawClass();
    if (input.kind() == Kind.CLASS) {
      return type.getSimpleName();
    }
    return type == boolean.class ? "false" : type.isPrimitive() ? "0" : "VALUE";
  }
}
