package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.Response;
import dev.solvi.Trace;
import java.io.IOException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.provider.MethodSource;

/** A decision is the record of every store, so this stands for SQLite and PostgreSQL too. */
class DecisionFuzzTest {
  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("decision.json", "trace.json");
  }

  @MethodSource("seeds")
  @FuzzTest
  void whatIsReadCanBeWrittenAndReadAgain(byte[] content) {
    String text = new String(content, UTF_8);
    UnaryOperator<String> rewrite =
        text.contains("header")
            ? json -> Trace.fromJson(json).toJson()
            : json -> Response.fromJson(json).toJson();
    String written;
    try {
      written = rewrite.apply(text);
    } catch (IllegalArgumentException e) {
      Samples.assertClear(e);
      return;
    }
    assertThat(rewrite.apply(written)).isEqualTo(written);
  }
}
