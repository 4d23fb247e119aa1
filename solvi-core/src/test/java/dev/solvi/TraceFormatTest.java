package dev.solvi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class TraceFormatTest {
  @Property(seed = "1")
  void aTimeIsWrittenAsTheJdkWritesIt(
      @ForAll @LongRange(min = -7_000_000_000L, max = 7_000_000_000L) long minute,
      @ForAll @IntRange(max = 2) int second,
      @ForAll @IntRange(max = 9) int zeros) {
    long unit = (long) Math.pow(10, zeros);
    Instant time = Instant.ofEpochSecond(60 * minute + second, 123_456_789 / unit * unit);
    assertThat(TraceFormat.instant(new StringBuilder(), time.atZone(ZoneId.of("Asia/Tokyo"))))
        .hasToString("\"" + time + "\"");
  }
}
