package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A log or an export as a baseline: each row is taken for a decision of one system, without steps.
 */
final class FileBaseline implements Baseline {
  private static final ZonedDateTime NO_TIME = Instant.EPOCH.atZone(ZoneOffset.UTC);

  private final String name;
  private final RowSource rows;
  private final String system;
  private final Set<String> questions;
  private final Set<String> usedColumns = ConcurrentHashMap.newKeySet();
  private int index;

  FileBaseline(String name, RowSource rows, String system, Set<String> questions) {
    this.name = name;
    this.rows = rows;
    this.system = system;
    this.questions = questions;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Item next() throws IOException {
    try {
      RowSource.Row row = rows.next();
      return row == null
          ? null
          : new Item(
              index++,
              row.line(),
              null,
              row.length(),
              () -> decision(row.parse()),
              column -> unread(row, column));
    } catch (RowException e) {
      throw new GoalException(name + ": " + e.getMessage());
    }
  }

  private JsonNode unread(RowSource.Row row, String column) {
    JsonNode value = row.unread(column);
    if (!value.isMissingNode()) {
      usedColumns.add(Names.key(column));
    }
    return value;
  }

  private Example decision(Example row) {
    Expectation expected = row.expectation().withResultAs(questions);
    Response decision =
        Response.of(
            system,
            requireNonNullElse(row.query().clock(), NO_TIME),
            PlainJson.map(row.query().state()),
            PlainJson.map(AnswerMaps.toJson(expected.answers(), AnswerValue::value)));
    return Example.of(
        "", Query.repeating(row.query().notedIn(decision), row.query().clock() != null), expected);
  }

  @Override
  public List<String> ignoredColumns() {
    return rows.ignoredColumns();
  }

  @Override
  public void requireColumns(Predicate<String> needed) {
    List<String> absent = rows.absentInputs().stream().filter(needed).toList();
    if (!absent.isEmpty()) {
      List<String> unread = rows.ignoredColumns();
      throw new GoalException(
          name
              + " has no column for "
              + Names.list(absent)
              + (unread.isEmpty() ? "" : ", and nothing reads " + Names.list(unread))
              + "; add or rename the columns. An empty one leaves its input out on purpose");
    }
  }

  @Override
  public boolean hasAColumnFor(ValuePath input) {
    return rows.isATable()
        && rows.absentInputs().stream().noneMatch(absent -> ValuePath.parse(absent).covers(input));
  }

  @Override
  public List<String> warnings() {
    var warnings = new ArrayList<>(rows.warnings());
    List<String> unused =
        rows.ignoredColumns().stream()
            .filter(column -> !usedColumns.contains(Names.key(column)))
            .toList();
    if (!unused.isEmpty()) {
      warnings.add(
          "These columns are no input and no question, and were not compared: "
              + Names.list(unused));
    }

    return warnings;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
