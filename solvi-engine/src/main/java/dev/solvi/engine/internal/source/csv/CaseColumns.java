package dev.solvi.engine.internal.source.csv;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what each column of a case file means, once the subject's types are known. */
final class CaseColumns {
  /** How people mark an expectation, as in "exp_fee", "want fee" or "Fee (expected)". */
  private static final Pattern EXPECTING =
      Pattern.compile(
          "(?i)^(expected|answers?|(expects?|exp|want(ed)?)(?=[ _.:-]))[ _.:-]*|[ _.(-]+expected\\)?$");

  private final List<String> names;
  private final CaseTypes types;
  private final Vocabulary inputs;
  private final Vocabulary facts;
  private final Vocabulary questions;

  private CaseColumns(List<String> names, CaseTypes types) {
    this.names = names;
    this.types = types;
    this.inputs = new Vocabulary(types.inputs(), Map.of());
    this.facts = new Vocabulary(types.externalFacts(), Map.of());
    this.questions = new Vocabulary(Map.of(), types.questions());
  }

  /**
   * Returns a column for each name that is not empty.
   *
   * @throws RowException if one has two meanings, or looks like an expectation and is none
   */
  static List<Column> of(List<String> names, CaseTypes types) {
    var meanings = new CaseColumns(names, types);
    List<Column> columns =
        IntStream.range(0, names.size())
            .filter(index -> !names.get(index).isEmpty())
            .mapToObj(meanings::column)
            .toList();
    Columns.refuseOverlaps(columns);
    return columns;
  }

  private Column column(int index) {
    String name = names.get(index);
    CaseHeading heading = CaseHeading.of(name);
    String key = heading.key();
    String rest = heading.rest();
    if (key.isEmpty()) {
      return unmarked(index);
    } else if (key.equals(CaseHeading.STATE)) {
      return isInput(name) ? input(index, name) : input(index, rest);
    } else if (!heading.explicit() && isInput(name) && !hasOwnColumn(name)) {
      throw new RowException(
          "column \"%s\" names both an input and a key of the case; call it state.%s or case.%s"
              .formatted(name, name, name));
    } else if (key.equals(CaseHeading.EXPECTED)) {
      return expectation(index, rest.isEmpty() ? onlyQuestion() : rest);
    } else if (key.equals(CaseHeading.GIVEN)) {
      return typed(index, Column.Role.GIVEN, rest, facts.input(rest));
    }
    Kind kind =
        switch (key) {
          case "clock" -> Kind.ZONED_TIME;
          case "tolerance" -> Kind.DECIMAL;
          default -> Kind.SYMBOL;
        };
    return new Column(
        index, name, Column.Role.CASE, rest.isEmpty() ? List.of(key) : List.of(key, rest), kind);
  }

  /** A column that nothing reads is allowed, unless somebody may believe that it is checked. */
  private Column unmarked(int index) {
    String name = names.get(index);
    if (isInput(name)) {
      return input(index, name);
    } else if (!facts.isOpen() && facts.input(name) != null) {
      return typed(index, Column.Role.GIVEN, name, facts.input(name));
    }
    String meant = meant(name);
    if (meant != null) {
      throw new RowException(
          "column \"%s\" would not be checked; did you mean \"%s\"? If not, call it state.%s"
              .formatted(name, meant, name));
    }
    return input(index, name);
  }

  /** Returns the heading that would check what the name speaks of, or null. */
  private @Nullable String meant(String name) {
    String question = EXPECTING.matcher(name).replaceFirst("");
    // A map's keys and a service's answers are not known, so there the word alone must tell.
    if (questions.question(question) != null || Names.key(name).startsWith(CaseHeading.EXPECTED)) {
      return CaseHeading.EXPECTED + "." + question;
    } else if (types.areAService() && Names.key(name).equals(CaseHeading.STATUS)) {
      return "case." + CaseHeading.STATUS;
    }
    return !inputs.isOpen() || CaseHeading.expectsByName(name) ? CaseHeading.meant(name) : null;
  }

  private boolean isInput(String name) {
    return !inputs.isOpen() && inputs.declared(name) != null;
  }

  /** Whether a column with {@code state.} gives the input, which settles this one too. */
  private boolean hasOwnColumn(String input) {
    return names.stream()
        .map(CaseHeading::of)
        .anyMatch(
            other ->
                other.key().equals(CaseHeading.STATE)
                    && Names.key(other.rest()).equals(Names.key(input)));
  }

  private Column input(int index, String name) {
    Vocabulary.Target target = inputs.declared(name);
    return target != null || inputs.isOpen()
        ? typed(index, Column.Role.INPUT, name, target)
        : new Column(index, names.get(index), Column.Role.INPUT, unread(name), Kind.TEXT);
  }

  /** Puts a misspelt member beside its siblings, where the subject can point it out. */
  private List<String> unread(String name) {
    int dot = name.lastIndexOf('.');
    Vocabulary.Target parent = dot > 0 ? inputs.declared(name.substring(0, dot)) : null;
    return parent == null || types.keepsSpelling()
        ? List.of(name)
        : Stream.concat(parent.path().stream(), Stream.of(name.substring(dot + 1))).toList();
  }

  private Column expectation(int index, String name) {
    if (types.areAService()) {
      // A dotted name asks for one member of the reply, and says nothing of the others.
      return new Column(
          index, names.get(index), Column.Role.EXPECTATION, List.of(name), Kind.SERVED);
    }
    Vocabulary.Target target = questions.question(name);
    if (target == null && types.questions().size() == 1) {
      // The keys of a returned map are questions, and the code declares only the whole.
      Vocabulary.Target entry = questions.question(onlyQuestion() + "." + name);
      target =
          entry == null
              ? null
              : new Vocabulary.Target(entry.path().subList(1, entry.path().size()), entry.type());
    }
    return typed(index, Column.Role.EXPECTATION, name, target);
  }

  private String onlyQuestion() {
    if (types.questions().size() != 1) {
      throw new RowException(
          "column \"expected\" needs a question, as in expected.<question>"
              + (types.questions().isEmpty()
                  ? ""
                  : "; known: " + Names.list(types.questions().keySet())));
    }
    return types.questions().keySet().iterator().next();
  }

  private Column typed(
      int index, Column.Role role, String name, Vocabulary.@Nullable Target declared) {
    Vocabulary.Target written = Vocabulary.free(name);
    Vocabulary.Target target = requireNonNullElse(declared, written);
    boolean asWritten = types.keepsSpelling() && written.path().size() == target.path().size();
    return new Column(
        index,
        names.get(index),
        role,
        (asWritten ? written : target).path(),
        types.areAService() ? Kind.SERVED : Kind.of(target.type()));
  }
}
