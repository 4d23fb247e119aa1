package dev.solvi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.parquet.ParquetBaselineFormat;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the files that {@code write.py}, beside them, makes with PyArrow. */
class ParquetRowsTest {
  record Applicant(Integer age, String zipCode) {}

  record Line(String sku, BigDecimal price) {}

  @SuppressWarnings("ArrayRecordComponent") // only its types are used
  record Loan(
      Applicant applicant,
      BigDecimal amount,
      BigDecimal big,
      BigDecimal rate,
      double ratio,
      BigInteger unsigned,
      String text,
      boolean vip,
      LocalDate due,
      Instant at,
      LocalDateTime seen,
      LocalTime hour,
      List<String> tags,
      List<Line> lines,
      Map<String, Integer> limits,
      UUID key,
      byte[] photo) {}

  record Answers(String outcome, BigDecimal limit) {}

  private static final SubjectSchema SCHEMA =
      new SubjectSchema() {
        @Override
        public Map<String, JavaType> inputs() {
          return BeanProperties.inputs(Types.of(Loan.class));
        }

        @Override
        public Map<String, JavaType> questions() {
          return BeanProperties.outputs(Types.of(Answers.class));
        }
      };

  @TempDir Path folder;

  private byte[] sample(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/parquet/" + name + ".parquet")) {
      return in.readAllBytes();
    }
  }

  private List<Example> read(byte[] content) throws IOException {
    var examples = new ArrayList<Example>();
    Path file = Files.write(folder.resolve("a.parquet"), content);
    try (RowSource rows = new ParquetBaselineFormat().open(file, SourceSpec.at(""), SCHEMA, true)) {
      for (RowSource.Row row; (row = rows.next()) != null; ) {
        examples.add(row.parse());
      }
    }
    return examples;
  }

  private static String state(Example example) {
    return JsonWriter.compact(example.query().state()).replace('"', '\'');
  }

  @Test
  void readsEachTypeExactly() throws IOException {
    Example first = read(sample("types")).get(0);

    assertThat(state(first))
        .isEqualTo(
            "{'applicant':{'age':41,'zipCode':'00420'},'amount':1250.00,'big':-12345678901234567890.0123456789,"
                + "'rate':0.07,'ratio':0.1,'unsigned':18446744073709551615,'text':'NULL','vip':true,'due':'1969-12-31',"
                + "'at':'2026-03-02T18:00:00.123456Z','seen':'2026-03-02T18:00:00','hour':'09:30:00',"
                + "'tags':['a',null],'lines':[{'sku':'x','price':6.00}],'limits':{'eu':1},"
                + "'key':'00000000-0000-0001-0000-000000000002','photo':'/wA='}");
    assertThat(first.expectation().answers().get("limit").value().decimalValue())
        .isEqualTo("40.10");
    assertThat(first.query().clock()).isEqualTo("2026-01-31T08:00:00Z");
  }

  @Test
  void tellsNullFromEmpty() throws IOException {
    List<Example> rows = read(sample("types"));

    assertThat(state(rows.get(1)))
        .contains(
            "'applicant':{'age':null,'zipCode':null}",
            "'ratio':'NaN'",
            "'text':''",
            "'tags':[]",
            "'limits':{}");
    assertThat(state(rows.get(2)))
        .contains("'applicant':null", "'text':null", "'tags':null", "'limits':null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4", "brotli"})
  void readsEveryRowGroupInEachCodec(String codec) throws IOException {
    assertThat(read(sample(codec)))
        .extracting(example -> example.query().state().get("amount").intValue())
        .isEqualTo(IntStream.range(0, 50).boxed().toList());
  }

  @Test
  void readsWhatOlderProgramsWrite() throws IOException {
    assertThat(read(sample("legacy")))
        .extracting(ParquetRowsTest::state)
        .containsExactly(
            "{'at':'2026-03-02T18:00:00Z','seen':'2026-03-02T18:00:00','text':'Süd','amount':7.25,'tags':['a','b']}");
  }

  @Test
  void aFileWithoutRowsHasNone() throws IOException {
    assertThat(read(sample("empty"))).isEmpty();
  }

  @Test
  void refusesAFileThatIsCutOffEncryptedOrDamaged() throws IOException {
    byte[] whole = sample("none");
    byte[] encrypted = whole.clone();
    encrypted[whole.length - 1] = 'E';
    byte[] flipped = whole.clone();
    flipped[100] ^= 1;

    assertThatThrownBy(() -> read(Arrays.copyOf(whole, 200))).hasMessageContaining("is cut off");
    assertThatThrownBy(() -> read(encrypted)).hasMessageContaining("is encrypted");
    assertThatThrownBy(() -> read(flipped))
        .isInstanceOf(RowException.class)
        .hasMessageContaining("is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"types", "legacy"})
  void aTimestampSaysNothingOfTheOffsetThatAnAnswerHad(String name) throws IOException {
    var schema =
        new SubjectSchema() {
          @Override
          public Map<String, JavaType> inputs() {
            return Map.of("amount", Types.of(BigDecimal.class));
          }

          @Override
          public Map<String, JavaType> questions() {
            return Map.of("at", Types.of(OffsetDateTime.class));
          }
        };
    Path file = Files.write(folder.resolve("a.parquet"), sample(name));
    try (RowSource rows = new ParquetBaselineFormat().open(file, SourceSpec.at(""), schema, true)) {
      assertThat(rows.next().parse().expectation().answers().get("at").value().asText())
          .startsWith("2026-03-02T18:00:00")
          .endsWith(" UTC");
    }
  }
}
