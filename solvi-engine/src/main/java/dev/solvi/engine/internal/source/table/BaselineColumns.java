package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of each column of a baseline or a file of inputs.
 *
 * @param unread the names that the code does not know
 * @param ignored those of them that are not taken for answers that it once gave
 * @param wasAnAnswer tells that of a name that the code does not know
 */
record BaselineColumns(
    List<TableColumn> read,
    List<String> ignored,
    List<String> unread,
    Predicate<String> wasAnAnswer) {
  private static final Set<String> TIMES = Set.of("time", "timestamp", "decidedat");

  /** What exports say of a row itself: its id, its time, and a loader's own columns. */
  private static final Pattern ABOUT_THE_ROW =
      Pattern.compile(
          "(?i)_.*|(decision|request|trace|correlation|event|row|record)?[ _-]?(uu)?id"
              + "|time|timestamp|(decided|created|inserted|loaded)[ _-]?at");

  static BaselineColumns of(
      List<String> names,
      ColumnResolver resolver,
      CollaboratorColumns collaborators,
      @Nullable String timeColumn,
      boolean answersWithAMap) {
    var read = new ArrayList<TableColumn>();
    var ignored = new ArrayList<String>();
    var times = new ArrayList<TableColumn>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      TableColumn column = column(i, names, resolver);
      if (column == null || resolver.acceptsAnyName()) {
        TableColumn theirs = collaborators.inABaseline(i, name, !resolver.questions().isEmpty());
        column = theirs != null ? theirs : column;
      }
      boolean time =
          timeColumn == null
              ? column == null && TIMES.contains(Names.key(name))
              : Names.key(name).equals(Names.key(timeColumn));
      if (time) {
        times.add(
            new TableColumn(i, name, TableColumn.Role.TIME, List.of(), CellType.ZONED_DATE_TIME));
      }
      if (column != null) {
        read.add(column);
      } else if (!time && !name.isEmpty()) {
        ignored.add(name);
      }
    }
    refuseOverlaps(read);
    // A whole stands beside some of its parts in many exports, and has them too.
    read.sort(Comparator.comparing(column -> column.path().isEmpty()));
    if (times.size() > 1) {
      throw new RowException(
          both(times.get(0), times.get(1)) + " could both be the time; set solvi.timeColumn");
    } else if (times.isEmpty() && timeColumn != null) {
      String advice = Names.advice(timeColumn, names);
      throw new RowException(
          "solvi.timeColumn: there is no column \"" + timeColumn + "\"" + advice);
    }
    List<String> unread = List.copyOf(ignored);
    boolean hasAnswers =
        answersWithAMap
            || read.stream().anyMatch(column -> column.role() == TableColumn.Role.ANSWER);
    boolean marked = marksItsAnswers(names, read, resolver);
    Predicate<String> wasAnAnswer =
        name ->
            hasAnswers
                && (resolver.isMarkedAsAnAnswer(name)
                    || (!marked && mayBeAnAnswer(name, resolver)));
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (ignored.contains(name) && wasAnAnswer.test(name)) {
        ignored.remove(name);
        read.add(
            new TableColumn(
                i,
                name,
                TableColumn.Role.ANSWER,
                resolver.formerAnswer(name),
                CellType.FORMER_ANSWER));
      }
    }
    read.addAll(times);
    return new BaselineColumns(List.copyOf(read), List.copyOf(ignored), unread, wasAnAnswer);
  }

  /** Whether each answer has a prefix, and not just to tell it from an input of the same name. */
  private static boolean marksItsAnswers(
      List<String> names, List<TableColumn> read, ColumnResolver resolver) {
    return read.stream()
            .allMatch(
                column ->
                    column.role() != TableColumn.Role.ANSWER
                        || resolver.isMarkedAsAnAnswer(column.name()))
        && names.stream()
            .anyMatch(
                name ->
                    resolver.isMarkedAsAnAnswer(name)
                        && resolver.declared(name.substring(name.indexOf('.') + 1)) == null);
  }

  /** Nothing tells a column that was never an answer from an answer that the code has dropped. */
  private static boolean mayBeAnAnswer(String name, ColumnResolver resolver) {
    int dot = name.indexOf('.');
    String head = dot > 0 ? name.substring(0, dot) : "";
    boolean ofAnInput =
        head.matches("(?i)state|inputs?|given")
            || (dot > 0 && resolver.input(head) != null && resolver.question(head) == null);
    return !ofAnInput && !ABOUT_THE_ROW.matcher(name).matches();
  }

  /**
   * Returns the paths of the inputs, and of the members of those spread over columns, that have
   * none.
   */
  List<String> absent(Map<String, JavaType> inputs) {
    return absent(List.of(), inputs).toList();
  }

  /** Returns the paths of the input columns. In those, a list stands for each of its elements. */
  List<ValuePath> inputPaths() {
    return read.stream()
        .filter(column -> column.role() == TableColumn.Role.INPUT)
        .map(column -> column.path().stream().filter(key -> !key.equals(ColumnResolver.EACH)))
        .map(keys -> ValuePath.of(keys.toList()))
        .toList();
  }

  private Stream<String> absent(List<String> parent, Map<String, JavaType> members) {
    return members.entrySet().stream()
        .flatMap(
            member ->
                absent(
                    Stream.concat(parent.stream(), Stream.of(member.getKey())).toList(),
                    Types.withoutOptional(member.getValue())));
  }

  private Stream<String> absent(List<String> path, JavaType type) {
    List<List<String>> within =
        read.stream()
            .filter(column -> column.role() == TableColumn.Role.INPUT)
            .map(TableColumn::path)
            .filter(each -> Collections.indexOfSubList(each, path) == 0)
            .toList();
    if (read.stream().anyMatch(it -> it.role() == TableColumn.Role.INPUT && it.path().isEmpty())) {
      return Stream.empty();
    } else if (within.isEmpty()) {
      return Stream.of(String.join(".", path));
    }
    return within.contains(path) ? Stream.empty() : absent(path, BeanProperties.inputs(type));
  }

  private static @Nullable TableColumn column(
      int index, List<String> names, ColumnResolver resolver) {
    String name = names.get(index);
    ColumnResolver.Target input = resolver.input(name);
    ColumnResolver.Target question = resolver.question(name);
    if (input != null && question != null) {
      // A prefix on the other column of the pair settles this one too.
      boolean inputTaken = isTaken(input, names, resolver::input, resolver::question);
      if (inputTaken == isTaken(question, names, resolver::question, resolver::input)) {
        throw new RowException(
            "column \"%s\" names both an input and a question; call it state.%s or answers.%s"
                .formatted(name, name, name));
      }
      input = inputTaken ? null : input;
    }
    ColumnResolver.Target target = input != null ? input : question;
    TableColumn.Role role = input != null ? TableColumn.Role.INPUT : TableColumn.Role.ANSWER;
    return target == null ? null : new TableColumn(index, name, role, target.path(), target.type());
  }

  private static boolean isTaken(
      ColumnResolver.Target target,
      List<String> names,
      Function<String, ColumnResolver.@Nullable Target> side,
      Function<String, ColumnResolver.@Nullable Target> otherSide) {
    return names.stream().anyMatch(n -> target.equals(side.apply(n)) && otherSide.apply(n) == null);
  }

  static void refuseOverlaps(List<TableColumn> columns) {
    for (int i = 0; i < columns.size(); i++) {
      TableColumn a = columns.get(i);
      for (TableColumn b : columns.subList(i + 1, columns.size())) {
        List<String> shared = a.path().subList(0, Math.min(a.path().size(), b.path().size()));
        if (a.role() == b.role()
            && !shared.isEmpty()
            && shared.equals(b.path().subList(0, shared.size()))) {
          throw new RowException(
              both(a, b)
                  + " both give "
                  + String.join(".", shared).replace("..", ".")
                  + "; remove or rename one");
        }
      }
    }
  }

  private static String both(TableColumn a, TableColumn b) {
    return "columns %s (\"%s\") and %s (\"%s\")"
        .formatted(a.index() + 1, a.name(), b.index() + 1, b.name());
  }
}
