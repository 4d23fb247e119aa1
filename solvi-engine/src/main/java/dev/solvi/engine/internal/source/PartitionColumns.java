package dev.solvi.engine.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.files.PlaceNames;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that a file's folders give to each of its rows, as {@code country=HU} does. */
final class PartitionColumns {
  /** As Hive and Spark write it, and as DuckDB does. */
  private static final Set<String> NULL = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");

  /** No column has it, so only a setting that allows all values allows it. */
  private static final String ANY_NAME = "(file)";

  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");

  /** It says when rows were written, as reports do of the newest decision. */
  private static final Pattern CALENDAR =
      Pattern.compile(
          "(?i)((event|log|load|partition|decision)_?)?(year|month|week|day|date|dt|ds|hour|hr)"
              + "=([\\dTW _-]|%3A)+");

  private final Map<String, JsonNode> inputs = new LinkedHashMap<>();
  private final Map<String, JsonNode> answers = new LinkedHashMap<>();
  private final Map<String, JsonNode> unread = new HashMap<>();
  private final List<String> ignored = new ArrayList<>();

  /** In a table for a subject that takes a map, each column that is no answer is an input. */
  PartitionColumns(Map<String, String> partitions, SubjectSchema schema, RowSource rows) {
    partitions.forEach(
        (written, text) -> {
          var declared = new LinkedHashMap<>(schema.inputs());
          declared.putAll(schema.externalFacts());
          String column = decoded(written);
          String input = Names.match(column, declared.keySet());
          String question = Names.match(column, schema.questions().keySet());
          if (input != null) {
            inputs.put(input, valueOf(text, declared.get(input)));
          } else if (question != null) {
            answers.put(question, valueOf(text, schema.questions().get(question)));
          } else if (rows.isATable() && declared.isEmpty()) {
            inputs.put(column, valueOf(text, null));
          } else {
            unread.put(Names.key(column), valueOf(text, null));
            boolean isACalendar = CALENDAR.matcher(written + "=" + text).matches();
            if (!isACalendar && rows.takesForAnAnswer(column)) {
              answers.put(column, valueOf(text, null));
            } else if (!isACalendar) {
              ignored.add(column);
            }
          }
        });
  }

  /**
   * Returns a path without the values of partitions and the words that may be data, unless shown.
   */
  static String withoutValues(List<String> names, Predicate<String> shown, PlaceNames words) {
    var path = new ArrayList<>(names);
    for (int i = 0; i < names.size() && !shown.test(ANY_NAME); i++) {
      String name = names.get(i);
      String column = name.replaceFirst("(?s)=.*", "");
      if (column.equals(name) || i == names.size() - 1) {
        path.set(i, words.masked(name));
      } else if (!CALENDAR.matcher(name).matches() && !shown.test(column)) {
        path.set(i, column + "=*");
      }
    }
    return String.join("/", path);
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEscaped) {
      return text;
    }
  }

  private static JsonNode valueOf(String written, @Nullable JavaType declared) {
    if (NULL.contains(written)) {
      return NullNode.instance;
    }
    String text = decoded(written);
    Class<?> type =
        declared == null
            ? Object.class
            : Types.boxed(Types.withoutOptional(declared).getRawClass());
    BigDecimal number = Number.class.isAssignableFrom(type) ? JsonReader.decimal(text) : null;
    boolean plain = WHOLE.matcher(text).matches() || text.matches("(?i)true|false");
    return plain && (type == Object.class || type == Boolean.class || number != null)
        ? JsonReader.parse(text.toLowerCase(Locale.ROOT))
        : number != null ? DecimalNode.valueOf(number) : TextNode.valueOf(text);
  }

  /** Returns a row with those of the columns that it does not have itself. */
  Example addedTo(Example row) {
    inputs.forEach(
        (name, value) -> {
          if (Names.match(name, Json.keys(row.query().state())) == null) {
            ((ObjectNode) row.query().state()).set(name, value);
          }
        });
    if (answers.isEmpty()) {
      return row;
    }
    var all = new LinkedHashMap<>(row.expectation().answers());
    answers.forEach(
        (name, value) -> {
          if (Names.match(name, all.keySet()) == null) {
            all.put(name, AnswerValue.of(value));
          }
        });
    return row.expecting(Expectation.recorded(all));
  }

  boolean gives(String input) {
    return inputs.containsKey(input);
  }

  /** Returns the value of a column that is no input and no question, or a missing node. */
  JsonNode unread(String column) {
    return unread.isEmpty()
        ? MissingNode.getInstance()
        : unread.getOrDefault(Names.key(column), MissingNode.getInstance());
  }

  /** Returns the names of those columns, apart from days and hours. */
  List<String> ignored() {
    return ignored;
  }
}
