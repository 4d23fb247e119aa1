package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.internal.bind.MethodAnswers;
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
  private final ColumnResolver inputs;
  private final ColumnResolver facts;
  private final ColumnResolver questions;

  private CaseColumns(List<String> names, CaseTypes types) {
    this.names = names;
    this.types = types;
    this.inputs = new ColumnResolver(types.inputs(), Map.of());
    this.facts = new ColumnResolver(types.externalFacts(), Map.of());
    this.questions = new ColumnResolver(Map.of(), types.questions());
  }

  /**
   * Returns a column for each name that is not empty.
   *
   * @throws RowException if one has two meanings, or looks like an expectation and is none
   */
  static List<TableColumn> of(Table table, CaseTypes types) {
    var declared = new ColumnResolver(types.inputs(), types.questions());
    List<String> names =
        table.names(
            name -> {
              CaseHeading heading = CaseHeading.of(name);
              return heading.key().equals(CaseHeading.EXPECTED)
                  ? declared.question(name) != null
                  : declared.declared(name) != null;
            });
    var resolver = new CaseColumns(names, types);
    List<TableColumn> columns =
        IntStream.range(0, names.size())
            .filter(index -> !names.get(index).isEmpty())
            .mapToObj(resolver::resolve)
            .toList();
    BaselineColumns.refuseOverlaps(columns);
    return columns;
  }

  private TableColumn resolve(int index) {
    String name = names.get(index);
    CaseHeading heading = CaseHeading.of(name);
    String key = heading.key();
    String rest = heading.rest();
    if (key.isEmpty()) {
      return withoutPrefix(index);
    } else if (key.equals(CaseHeading.STATE)) {
      return isInput(name) ? input(index, name) : input(index, rest);
    } else if (!heading.explicit() && isInput(name) && !hasOwnColumn(name)) {
      throw new RowException(
          "column \"%s\" names both an input and a key of the case; call it state.%s or case.%s"
              .formatted(name, name, name));
    } else if (key.equals(CaseHeading.EXPECTED)) {
      return expectation(index, rest.isEmpty() ? onlyQuestion() : rest);
    } else if (key.equals(CaseHeading.INJECTED)) {
      TableColumn answer = expectation(index, rest);
      return column(index, TableColumn.Role.INJECTED, answer.path(), answer.type());
    } else if (key.equals(CaseHeading.GIVEN)) {
      TableColumn read = read(index, rest);
      return read != null
          ? read
          : facts.acceptsAnyName() && rest.contains(".") && !types.isService()
              ? column(index, TableColumn.Role.GIVEN, List.of(rest), CellType.TEXT)
              : typed(index, TableColumn.Role.GIVEN, rest, facts.input(rest));
    }
    CellType type =
        switch (key) {
          case "clock" -> CellType.ZONED_DATE_TIME;
          case "tolerance" -> CellType.DECIMAL;
          default -> CellType.SYMBOL;
        };
    return column(
        index, TableColumn.Role.CASE, rest.isEmpty() ? List.of(key) : List.of(key, rest), type);
  }

  /** A column that nothing reads is allowed, unless somebody may believe that it is checked. */
  private TableColumn withoutPrefix(int index) {
    String name = names.get(index);
    if (isInput(name)) {
      return input(index, name);
    } else if (!facts.acceptsAnyName() && facts.input(name) != null) {
      return typed(index, TableColumn.Role.GIVEN, name, facts.input(name));
    }
    TableColumn read = read(index, name);
    if (read != null) {
      return read;
    }
    String intended = intended(name);
    if (intended != null) {
      throw new RowException(
          "column \"%s\" would not be checked; did you mean \"%s\"? If not, call it state.%s"
              .formatted(name, intended, name));
    }
    return input(index, name);
  }

  private @Nullable TableColumn read(int index, String name) {
    ColumnResolver.Target read = name.contains(".") ? collaborators().read(name) : null;
    return read == null
        ? null
        : new TableColumn(
            index, names.get(index), TableColumn.Role.GIVEN, read.path(), read.type());
  }

  private CollaboratorColumns collaborators() {
    return new CollaboratorColumns(types.collaborators().get());
  }

  /** Returns the heading that would check what the name speaks of, or null. */
  private @Nullable String intended(String name) {
    String question = EXPECTING.matcher(name).replaceFirst("");
    // A map's keys and a service's answers are not known, so there the word alone must tell.
    if (questions.question(question) != null
        || isAWrite(question)
        || Names.key(name).startsWith(CaseHeading.EXPECTED)) {
      return CaseHeading.EXPECTED + "." + question;
    } else if (types.isService() && Names.key(name).equals(CaseHeading.STATUS)) {
      return "case." + CaseHeading.STATUS;
    }
    return !inputs.acceptsAnyName() || CaseHeading.expectsByName(name)
        ? CaseHeading.intended(name)
        : null;
  }

  private static boolean isAWrite(String name) {
    return name.startsWith(MethodAnswers.WRITES) || name.startsWith(MethodAnswers.CHANGED);
  }

  private boolean isInput(String name) {
    return !inputs.acceptsAnyName() && inputs.declared(name) != null;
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

  private TableColumn input(int index, String name) {
    ColumnResolver.Target target = inputs.declared(name);
    return target != null || inputs.acceptsAnyName()
        ? typed(index, TableColumn.Role.INPUT, name, target)
        : column(index, TableColumn.Role.INPUT, unreadPath(name), CellType.TEXT);
  }

  /** Puts a misspelt member beside its siblings, where the subject can point it out. */
  private List<String> unreadPath(String name) {
    int dot = name.lastIndexOf('.');
    ColumnResolver.Target parent = dot > 0 ? inputs.declared(name.substring(0, dot)) : null;
    return parent == null || types.keepsSpelling()
        ? List.of(name)
        : Stream.concat(parent.path().stream(), Stream.of(name.substring(dot + 1))).toList();
  }

  private TableColumn expectation(int index, String name) {
    if (types.isService()) {

      return column(index, TableColumn.Role.EXPECTATION, List.of(name), CellType.SERVICE_VALUE);
    }
    if (isAWrite(name)) {
      ColumnResolver.Target write = collaborators().write(name);
      return write == null
          ? column(index, TableColumn.Role.EXPECTATION, List.of(name), CellType.CONTAINER)
          : column(index, TableColumn.Role.EXPECTATION, write.path(), CellType.of(write.type()));
    }
    ColumnResolver.Target target = questions.question(name);
    if (target == null && types.questions().size() == 1) {
      // The keys of a returned map are questions, and the code declares only the whole.
      ColumnResolver.Target entry = questions.question(onlyQuestion() + "." + name);
      if (entry != null) {
        List<String> path = entry.path();
        target = new ColumnResolver.Target(path.subList(1, path.size()), entry.type());
      }
    }
    return typed(index, TableColumn.Role.EXPECTATION, name, target);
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

  private TableColumn typed(
      int index, TableColumn.Role role, String name, ColumnResolver.@Nullable Target declared) {
    ColumnResolver.Target written = ColumnResolver.untyped(name);
    ColumnResolver.Target target = requireNonNullElse(declared, written);
    boolean asWritten =
        types.keepsSpelling()
            && written.path().size() == target.path().size()
            && !target.path().contains(ColumnResolver.EACH);
    List<String> path = (asWritten ? written : target).path();
    return types.isService()
        ? column(index, role, path, CellType.SERVICE_VALUE)
        : new TableColumn(index, names.get(index), role, path, target.type());
  }

  private TableColumn column(int index, TableColumn.Role role, List<String> path, CellType type) {
    return new TableColumn(index, names.get(index), role, path, type);
  }
}
