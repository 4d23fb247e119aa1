package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads tables as a baseline or as inputs, by the names and types of one subject. */
public final class BaselineTables {
  private final ColumnResolver resolver;
  private final CollaboratorColumns collaborators;
  private final ColumnFormat format;
  private final boolean answersWithAMap;
  private final @Nullable String timeColumn;

  /**
   * Takes the names from a subject.
   *
   * @param needsAnswers false if only the inputs are wanted
   * @throws RowException if a setting is at fault
   */
  public BaselineTables(SourceSpec settings, SubjectSchema schema, boolean needsAnswers) {
    var inputs = new LinkedHashMap<>(schema.inputs());
    inputs.putAll(schema.externalFacts());
    var allInputs = new ArrayList<>(List.of("state", "input", "inputs"));
    if (schema.parameters().size() == 1) {
      allInputs.addAll(schema.parameters().keySet());
    }
    var allAnswers = new ArrayList<>(List.of("answers"));
    String result = schema.resultName();
    if (result != null && !schema.questions().containsKey(result)) {
      allAnswers.addAll(List.of(result, MethodAnswers.RESULT, "output"));
    }
    // A subject that takes a map may have inputs with such names.
    this.resolver =
        new ColumnResolver(
            inputs,
            needsAnswers ? schema.questions() : Map.of(),
            allInputs,
            inputs.isEmpty() ? List.of() : allAnswers);
    this.collaborators = new CollaboratorColumns(schema.collaborators());
    this.format = ColumnFormat.of(settings.decimal(), settings.dateOrder());
    this.answersWithAMap = needsAnswers && schema.answersWithAMap();
    String time = settings.timeColumn();
    this.timeColumn = time == null || time.isBlank() ? null : time;
  }

  /** Returns how to tell the header of such a table. */
  public HeaderCriteria criteria() {
    return resolver;
  }

  /**
   * Reads the tables through to learn how they are written, and opens the first at its first row.
   *
   * @param warnings about the file that they are in
   * @throws RowException if one is at fault as a whole
   */
  public RowSource open(List<? extends Table> tables, List<String> warnings) throws IOException {
    var parts = new ArrayList<TableRows.Part>();
    var all = new ArrayList<>(warnings);
    for (Table table : tables) {
      try {
        BaselineColumns columns =
            BaselineColumns.of(table.names(), resolver, collaborators, timeColumn, answersWithAMap);
        var formats = InferredColumnFormats.of(table, columns.read(), format);
        formats
            .padded()
            .forEach(
                (column, first) ->
                    all.add(
                        "The column %s has texts that start or end with a space, first at %s. Spaces count in a text; if they are padding, export it trimmed"
                            .formatted(column, first)));
        parts.add(
            new TableRows.Part(
                table,
                new TableRowParser(table, columns.read(), formats),
                columns.ignored(),
                columns.wasAnAnswer(),
                columns.absent(resolver.inputs()),
                columns.inputPaths(),
                UnreadColumns.of(table.names(), columns.unread(), format)));
      } catch (RowException e) {
        throw TableRows.inSheet(table, e);
      }
    }
    return new TableRows(parts, all);
  }
}
