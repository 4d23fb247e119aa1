package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.DeclaredPaths;
import dev.solvi.engine.internal.compare.PathAdvice;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.LooselySpeltNode;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Carries a baseline's decisions over the renames and new inputs that the user has declared. */
record Refactorings(Renames renames, InputDefaults defaults) {

  /** A decision as today's code takes it, with the paths of the defaults that it rests on. */
  record Carried(Example example, List<String> defaults) {}

  /**
   * Reads the settings.
   *
   * @throws GoalException if one is malformed
   */
  static Refactorings of(RefactoringSettings settings) {
    return new Refactorings(
        new Renames(settings.renamed()), new InputDefaults(settings.defaults()));
  }

  Carried carryOver(Example recorded, SubjectSchema schema) {
    if (renames.isEmpty() && defaults.isEmpty()) {
      return new Carried(recorded, List.of());
    }
    InputDefaults.Filled filled = defaults.fill(stateOf(recorded.query(), schema), schema);
    return new Carried(
        recorded
            .with(
                callsOf(recorded.query(), schema)
                    .carriedOver(LooselySpeltNode.throughout(filled.state())))
            .expecting(
                Expectation.recorded(
                    answersOf(recorded.expectation().answers(), filled.state(), schema))),
        filled.used());
  }

  private Query callsOf(Query recorded, SubjectSchema schema) {
    return renames.isEmpty() || schema.collaborators().isEmpty()
        ? recorded
        : new CallRenamer(new Renamer(renames, schema)).query(recorded);
  }

  SubjectSchema forReadingColumns(SubjectSchema schema) {
    return renames.isEmpty() ? schema : new SchemaWithOldNames(schema, renames);
  }

  /** Returns a recorded state under today's names, without defaults. */
  JsonNode stateOf(Query recorded, SubjectSchema schema) {
    return renames.isEmpty() ? recorded.state() : new Renamer(renames, schema).state(recorded);
  }

  /** Returns the answers of a record or an earlier build under today's names. */
  Map<String, AnswerValue> answersOf(
      Map<String, AnswerValue> answers, JsonNode state, SubjectSchema schema) {
    return renames.isEmpty() ? answers : new Renamer(renames, schema).answers(answers, state);
  }

  /** Whether each entry has matched something in the decisions that were carried over so far. */
  boolean allHaveMatched() {
    return renames.allAreUsed() && defaults.allAreInputs();
  }

  /** Returns the entries that have not. */
  List<UnmatchedName> unmatched(List<DiffSubject> subjects) {
    var inputs = new PathAdvice();
    var all = new PathAdvice();
    for (DiffSubject subject : subjects) {
      List<ValuePath> declared = new DeclaredPaths(subject.schema().inputs()).list();
      inputs.add(declared);
      all.add(declared).add(new DeclaredPaths(subject.schema().questions()).list());
    }
    return Stream.concat(renames.unmatched(all).stream(), defaults.unmatched(inputs).stream())
        .toList();
  }
}
