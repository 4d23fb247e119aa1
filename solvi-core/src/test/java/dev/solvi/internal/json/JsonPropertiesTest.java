package dev.solvi.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.text.TimeParser;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JsonPropertiesTest {

  @Provide
  Arbitrary<JsonNode> values() {
    Arbitrary<JsonNode> scalars =
        Arbitraries.<Object>oneOf(
                Arbitraries.of(true, false, Double.NaN, -0.0, 1e-7, 1e21, "\ud800", "\ud83d\ude00"),
                Arbitraries.longs(),
                Arbitraries.bigIntegers(),
                Arbitraries.longs().map(Double::longBitsToDouble),
                Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(-30, 30))
                    .as(BigDecimal::valueOf),
                Arbitraries.strings().all().ofMaxLength(8))
            .injectNull(0.05)
            .map(PlainJson::tree);
    return Arbitraries.recursive(
        () -> scalars,
        inner ->
            Arbitraries.oneOf(
                inner.list().ofMaxSize(4).map(list -> Json.array().addAll(list)),
                Arbitraries.maps(Arbitraries.strings().ofMaxLength(4), inner)
                    .ofMaxSize(4)
                    .map(map -> Json.object().<JsonNode>setAll(map))),
        0,
        3);
  }

  @Property(seed = "1")
  void textSurvivesUtf8AndReadsBackToTheSameText(@ForAll("values") JsonNode value) {
    String text = new String(JsonWriter.canonical(value).getBytes(UTF_8), UTF_8);

    assertThat(JsonWriter.canonical(JsonReader.parse(text))).isEqualTo(JsonWriter.canonical(value));
  }

  @Property(seed = "2")
  void aValueAgreesWithItsOwnText(@ForAll("values") JsonNode value) {
    assertThat(ValueMatcher.EXACT.mismatch(JsonReader.parse(JsonWriter.compact(value)), value))
        .isNull();
  }

  @Property(seed = "3")
  void aStoredInputBindsAsTheLiveOneDid(@ForAll("values") JsonNode value) {
    assertThat(PlainJson.copy(JsonReader.parse(JsonWriter.compact(value))))
        .isEqualTo(PlainJson.copy(value));
  }

  @Property(seed = "4")
  void aSetAgreesInAnyOrderAndAListInItsOwn(@ForAll Set<Integer> numbers, @ForAll Random random) {
    List<JsonNode> elements = numbers.stream().map(PlainJson::tree).toList();
    var shuffled = new ArrayList<>(elements);
    Collections.shuffle(shuffled, random);
    JsonNode written = Json.array().addAll(shuffled);

    assertThat(ValueMatcher.EXACT.agree(written, SetNode.sorted(elements))).isTrue();
    assertThat(ValueMatcher.EXACT.agree(written, Json.array().addAll(elements)))
        .isEqualTo(shuffled.equals(elements));
  }

  @Property(seed = "5")
  void decimalsAgreeExactlyWhenTheyAreEqualWhateverTheScale(@ForAll BigDecimal number) {
    JsonNode actual = PlainJson.tree(number.setScale(number.scale() + 3));

    assertThat(ValueMatcher.EXACT.agree(PlainJson.tree(number), actual)).isTrue();
    assertThat(
            ValueMatcher.EXACT.agree(PlainJson.tree(number.add(new BigDecimal("1e-30"))), actual))
        .isFalse();
  }

  @Property(seed = "9")
  void anInstantIsReadAsTheJdkReadsIt(
      @ForAll int seconds, @ForAll int nanos, @ForAll boolean coarse) {
    Instant instant =
        Instant.ofEpochSecond(200L * seconds, coarse ? 1_000_000L * (nanos % 3) : nanos);

    assertThat(TimeParser.instant(instant.toString())).isEqualTo(instant);
    String day = instant.toString().replaceFirst("T.*", "");
    assertThat(TimeParser.plainDate(day))
        .isEqualTo(day.length() == 10 ? LocalDate.parse(day) : null);
    assertThat(TimeParser.plainDate(day.replaceFirst("\\d\\d$", "32"))).isNull();
    assertThatThrownBy(
            () -> TimeParser.instant(instant.toString().replaceFirst("-\\d\\dT", "-32T")))
        .isInstanceOf(DateTimeException.class);
  }
}
