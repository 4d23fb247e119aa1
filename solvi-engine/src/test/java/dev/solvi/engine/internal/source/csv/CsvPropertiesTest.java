package dev.solvi.engine.internal.source.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Tag;

@Tag("current-jackson")
class CsvPropertiesTest {
  record Sample(String name, BigDecimal amount, long count, boolean vip, LocalDate due) {}

  record Style(
      char separator,
      String lineEnd,
      String charset,
      boolean german,
      boolean quoteAll,
      String title,
      boolean gzip) {}

  @Provide
  Arbitrary<List<Sample>> samples() {
    return Combinators.combine(
            Arbitraries.strings().withChars("ab0 ,;|\t\"\r\né€#\\").ofMinLength(1).ofMaxLength(8),
            Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(0, 5))
                .as((digits, scale) -> BigDecimal.valueOf(digits, scale)),
            Arbitraries.longs(),
            Arbitraries.of(true, false),
            Arbitraries.longs().between(-20_000, 40_000).map(LocalDate::ofEpochDay))
        .as(Sample::new)
        .list()
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<Style> styles() {
    return Combinators.combine(
            Arbitraries.of(',', ';', '\t', '|'),
            Arbitraries.of("\n", "\r\n", "\r"),
            Arbitraries.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"),
            Arbitraries.of(true, false),
            Arbitraries.of(true, false),
            Arbitraries.of("", "Loans, by name; 2026"),
            Arbitraries.of(true, false))
        .as(Style::new);
  }

  @Property(seed = "1")
  void typedValuesSurviveAnyDialectAndTheStrictBinder(
      @ForAll("samples") List<Sample> samples, @ForAll("styles") Style style) throws IOException {
    JavaType type = Types.of(Sample.class);
    String encoding = style.charset().startsWith("windows") ? style.charset() : null;
    var settings = CsvFixture.settings(style.german() ? "," : ".", "dmy", null, encoding);
    var read = new ArrayList<Object>();
    Path file = Files.write(Files.createTempFile("solvi", ".csv"), write(samples, style));
    try (RowSource rows = CsvFixture.open(file, BeanProperties.inputs(type), Map.of(), settings)) {
      for (RowSource.Row row = rows.next(); row != null; row = rows.next()) {
        read.add(Binder.standard().reader(type).read(row.parse().query().state()));
      }
    } finally {
      Files.delete(file);
    }
    assertThat(read).isEqualTo(samples);
  }

  private static byte[] write(List<Sample> samples, Style style) throws IOException {
    Locale locale = style.german() ? Locale.GERMANY : Locale.US;
    var dates = DateTimeFormatter.ofPattern(style.german() ? "d.M.uuuu" : "uuuu-MM-dd", locale);
    var text = new StringBuilder(style.title()).append(style.lineEnd());
    text.append(row(style, "name", "AMOUNT", "count", "vip", "due"));
    for (Sample sample : samples) {
      String amountFormat = "%,." + sample.amount().scale() + "f";
      text.append(
          row(
              style,
              sample.name(),
              String.format(locale, amountFormat, sample.amount()),
              Long.toString(sample.count()),
              sample.vip() ? "TRUE" : "no",
              dates.format(sample.due())));
    }
    byte[] bytes = text.toString().getBytes(style.charset());
    return style.gzip() ? CsvFixture.gzip(bytes) : bytes;
  }

  private static String row(Style style, String... cells) {
    String special = "\"\r\n" + style.separator();
    return Stream.of(cells)
        .map(
            cell ->
                style.quoteAll() || cell.chars().anyMatch(c -> special.indexOf(c) >= 0)
                    ? '"' + cell.replace("\"", "\"\"") + '"'
                    : cell)
        .collect(joining(String.valueOf(style.separator()), "", style.lineEnd()));
  }
}
