package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.Response;
import dev.solvi.Trace;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.RecordedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** A decision is the record of every store, so this stands for SQLite and PostgreSQL too. */
class DecisionFuzzTest {
  private static RecordedPayouts payouts;

  @BeforeAll
  static void loadTheSubject(@TempDir Path module) {
    payouts = new RecordedPayouts(module);
  }

  static Stream<Named<byte[]>> seeds() throws IOException {
    String circular = Samples.text("calls.json").replace("\"@id\":2", "\"@id\":2,\"@same\":2");
    return Stream.concat(
        Samples.seeds("decision.json", "trace.json", "calls.json"),
        Stream.of(Named.of("an object that is only itself", circular.getBytes(UTF_8))));
  }

  @MethodSource("seeds")
  @FuzzTest
  void whatIsReadCanBeWrittenReadAgainAndRerun(byte[] content) {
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
    if (!text.contains("header") && written.contains(RecordedCall.CALLS)) {
      assertNoFaultOfSolvis(payouts.rerun(Response.fromJson(written)));
    }
  }

  /** The code may throw, as on a null, and so may a collaborator's stand-in. */
  private static void assertNoFaultOfSolvis(Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed
        && failed.reason() == Outcome.Failed.Reason.ERROR) {
      throw new AssertionError(failed.problem(), failed.thrown());
    } else if (outcome instanceof Outcome.Threw threw) {
      String thrower =
          Stream.of(threw.thrown().getStackTrace())
              .map(StackTraceElement::getClassName)
              .filter(name -> name.startsWith("dev.solvi.") || name.startsWith("com.acme."))
              .findFirst()
              .orElse("");
      if (thrower.startsWith("dev.solvi.") && !thrower.equals(RecordedException.class.getName())) {
        throw new AssertionError("solvi's own exception reached the code", threw.thrown());
      }
    }
  }
}
