package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** Reads a file for a small loan desk, and shows each row as one line of text. */
abstract class CsvFixture {
  enum Outcome {
    APPROVE,
    REFER
  }

  record Applicant(int age, String zipCode) {}

  record Offer(BigDecimal rate, int months) {}

  record Loan(
      String name,
      BigDecimal amount,
      long count,
      double ratio,
      Optional<Boolean> vip,
      LocalDate due,
      LocalDateTime seen,
      Instant at,
      Set<String> tags,
      Map<String, Integer> limits,
      Optional<Applicant> applicant) {}

  record Answers(Outcome outcome, BigDecimal limit, Offer offer) {}

  @TempDir Path folder;
  Map<String, JavaType> inputs = BeanProperties.inputs(Types.of(Loan.class));
  Map<String, JavaType> questions = BeanProperties.outputs(Types.of(Answers.class));
  SourceSpec settings = settings(null, null, null, null);

  RowSource open(byte[] content) throws IOException {
    return open(Files.write(folder.resolve("a.csv"), content), inputs, questions, settings);
  }

  static SourceSpec settings(String decimal, String dateOrder, String timeColumn, String encoding) {
    return new SourceSpec("", null, null, null, decimal, dateOrder, timeColumn, encoding);
  }

  static RowSource open(
      Path file, Map<String, JavaType> inputs, Map<String, JavaType> questions, SourceSpec settings)
      throws IOException {
    var schema =
        new SubjectSchema() {
          @Override
          public Map<String, JavaType> inputs() {
            return inputs;
          }

          @Override
          public Map<String, JavaType> questions() {
            return questions;
          }
        };
    return new CsvBaselineFormat().open(file, settings, schema, true);
  }

  List<String> read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  List<String> read(byte[] content) throws IOException {
    var shown = new ArrayList<String>();
    try (RowSource rows = open(content)) {
      for (RowSource.Row row = rows.next(); row != null; row = rows.next()) {
        try {
          Example example = row.parse();
          Query entry = example.query();
          JsonNode answers = AnswerMaps.toJson(example.expectation().answers(), AnswerValue::value);
          String text =
              entry.state()
                  + (answers.isEmpty() ? "" : " -> " + answers)
                  + (entry.clock() == null ? "" : " @ " + entry.clock());
          shown.add(text.replace('"', '\''));
        } catch (RowException e) {
          shown.add(e.getMessage());
        }
      }
    }
    return shown;
  }

  void assertRefused(String text, String... parts) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(RowException.class)
        .hasMessageContainingAll(parts);
  }

  static byte[] gzip(byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
