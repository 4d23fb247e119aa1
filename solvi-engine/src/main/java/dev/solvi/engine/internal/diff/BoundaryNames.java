package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the names in {@code solvi.watch}, {@code reads} and {@code writes} that match nothing. */
final class BoundaryNames {

  private final ModuleBoundary boundary;
  private final Set<String> calls = new TreeSet<>();
  private final Set<String> types = new TreeSet<>();

  /** The collaborators that only a record knows of, whose methods another subject may call. */
  private final Set<String> ofOthers = new HashSet<>();

  private BoundaryNames(ModuleBoundary boundary) {
    this.boundary = boundary;
  }

  /** Returns those that are neither in the subjects' code nor in the baseline. */
  static List<UnmatchedName> unmatched(DiffSetup setup) {
    var names = new BoundaryNames(setup.context().layout().boundary());
    setup.loaded().forEach(subject -> names.addCode(subject.schema().collaborators()));
    if (!names.errors().isEmpty()) {
      setup
          .rescan()
          .visit(
              (item, subject, recorded) -> {
                names.addRecord(requireNonNull(recorded.query().recorded()));
                return !names.errors().isEmpty();
              });
    }
    return names.errors();
  }

  static boolean isOne(UnmatchedName name) {
    return List.of("watch", "reads", "writes").contains(name.setting());
  }

  private void addCode(Collaborators collaborators) {
    for (String call : collaborators.calls()) {
      Collaborator collaborator = collaborators.methods(call).get(0).collaborator();
      calls.addAll(List.of(call, collaborator.name()));
      addType(collaborator.type().getName());
    }
  }

  private void addRecord(Response decision) {
    RecordedCall.allOf(decision).forEach(call -> calls.add(call.name()));
    RecordedCall.watchedIn(decision)
        .forEach(
            (name, type) -> {
              addType(type);
              if (calls.add(name)) {
                ofOthers.add(name);
              }
            });
  }

  private void addType(String name) {
    types.addAll(List.of(name, name.replace('$', '.'), name.replaceAll(".*[.$]", "")));
  }

  private List<UnmatchedName> errors() {
    var errors = new ArrayList<UnmatchedName>();
    for (String name : boundary.watched()) {
      if (!types.contains(name)) {
        errors.add(
            new UnmatchedName(
                "watch", name, "which is the type of no collaborator" + Names.advice(name, types)));
      }
    }
    addCalls("reads", boundary.reads(), errors);
    addCalls("writes", boundary.writes(), errors);
    return errors;
  }

  private void addCalls(String setting, List<String> names, List<UnmatchedName> errors) {
    for (String name : names) {
      if (!calls.contains(name) && !ofOthers.contains(new GivenKey(name, null).collaborator())) {
        errors.add(
            new UnmatchedName(
                setting,
                name,
                "which is no collaborator or call of one" + Names.advice(name, calls)));
      }
    }
  }
}
