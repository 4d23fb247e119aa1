package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import dev.solvi.internal.store.ChainVerifier;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A log or an export as a baseline: each row is taken for a decision of one system, without steps.
 */
final class FileBaseline implements Baseline {
  private static final ZonedDateTime NO_TIME = Instant.EPOCH.atZone(ZoneOffset.UTC);

  private final String name;
  private final Closeable resources;
  private final RowSource rows;
  private final Part part;
  private final RowSpellings spellings;
  private final PartitionColumns partitions;
  private final List<String> absentInputs;
  private final String system;
  private final Set<String> questions;
  private final int ordinal;
  private final Set<String> usedColumns;
  private String sheet = "";
  private Part ofTheSheet;
  private long earlierLines;
  private long number;
  private int index;

  FileBaseline(
      BaselinePart file,
      Closeable resources,
      RowSource rows,
      String system,
      SubjectSchema schema,
      Set<String> usedColumns) {
    this.name = file.fullName();
    this.resources = resources;
    this.rows = rows;
    this.system = system;
    this.questions = schema.questions().keySet();
    this.spellings = new RowSpellings(schema);
    this.partitions = new PartitionColumns(file.file().partitions(), schema, rows);
    this.ordinal = file.ordinal();
    this.usedColumns = usedColumns;
    this.absentInputs = rows.absentInputs().stream().filter(it -> !partitions.gives(it)).toList();
    List<ValuePath> absent = absentInputs.stream().map(ValuePath::parse).toList();
    Predicate<ValuePath> lacking = input -> absent.stream().anyMatch(path -> path.covers(input));
    this.part = new Part(file.name(), rows.unit(), rows.isATable(), rows.inputColumns(), lacking);
    this.ofTheSheet = part;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Item next() throws IOException {
    try {
      RowSource.Row row = rows.next();
      if (row == null) {
        return null;
      } else if (!row.sheet().equals(sheet)) {
        sheet = row.sheet();
        ofTheSheet =
            new Part(
                part.name() == null ? sheet : part.name() + "/" + sheet,
                part.unit(),
                part.isATable(),
                part.inputColumns(),
                part.lacksAColumnFor());
        earlierLines = number;
      }
      number = earlierLines + row.line();
      return new Item(
          index++,
          number,
          null,
          row.length(),
          () -> decision(row.parse()),
          column -> unread(row, column),
          ofTheSheet,
          row.line());
    } catch (RowException e) {
      throw new GoalException(name + ": " + e.getMessage());
    }
  }

  private JsonNode unread(RowSource.Row row, String column) {
    JsonNode own = row.unread(column);
    JsonNode value = own.isMissingNode() ? partitions.unread(column) : own;
    if (!value.isMissingNode()) {
      usedColumns.add(Names.key(column));
    }
    return value;
  }

  private Example decision(Example written) {
    Expectation named = written.expectation().withResultAs(questions);
    Example row = spellings.respelt(partitions.addedTo(written.expecting(named)));
    Expectation expected = row.expectation();
    Response decision =
        Response.of(
            system,
            requireNonNullElse(row.query().clock(), NO_TIME),
            PlainJson.map(row.query().state()),
            PlainJson.map(AnswerMaps.toJson(expected.answers(), AnswerValue::value)));
    Query query = Query.repeating(row.query().notedIn(decision), row.query().clock() != null);
    boolean python = row.query().origin() == Query.Origin.PYTHON;
    return Example.of("", query.from(python ? Query.Origin.PYTHON : Query.Origin.EXPORT), expected);
  }

  private List<String> ignoredColumns() {
    return Stream.concat(rows.ignoredColumns().stream(), partitions.ignored().stream()).toList();
  }

  @Override
  public void requireColumns(Predicate<String> needed) {
    List<String> absent = absentInputs.stream().filter(needed).toList();
    if (!absent.isEmpty()) {
      List<String> unread = ignoredColumns();
      throw new GoalException(
          name
              + " has no column for "
              + Names.list(absent)
              + (unread.isEmpty() ? "" : ", and nothing reads " + Names.list(unread))
              + "; add or rename the columns. An empty one leaves its input out on purpose");
    }
  }

  @Override
  public BaselineReading reading() {
    return new BaselineReading(List.of(ofTheFile()), null, Set.copyOf(usedColumns));
  }

  FileReading ofTheFile() {
    String file = part.name();
    String broken = rows.brokenChain();
    return new FileReading(
        ordinal,
        String.valueOf(file),
        false,
        index,
        file == null ? rows.otherLines() : rows.otherLines().in(file),
        broken == null
            ? null
            : new ChainVerifier.Break(0, file == null ? broken : "in " + file + ", " + broken),
        index == 0 ? rows.whyEmpty() : "",
        List.copyOf(rows.warnings()),
        ignoredColumns());
  }

  @Override
  public void close() throws IOException {
    try (resources) {
      rows.close();
    }
  }
}
