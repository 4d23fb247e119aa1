package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the decisions of a baseline up to some number, without running any code. It is also
 * the key of every digest of answers, so that no guess at an answer can be checked without all of
 * the baseline.
 *
 * @param last the number of the last of them
 * @param exact covers the records' ids and times too
 * @param content covers only inputs and answers, which are the same if they are recorded again
 */
record BaselineDigest(long count, long last, DigestSum exact, DigestSum content) {
  private static final BaselineDigest EMPTY =
      new BaselineDigest(0, 0, DigestSum.ZERO, DigestSum.ZERO);

  /** The content of fewer decisions could be guessed as a whole. */
  private static final int TOO_MANY_TO_GUESS = 64;

  static BaselineDigest of(DiffSetup setup, long through) throws IOException {
    return setup
        .rescan()
        .fold(through, () -> EMPTY, (sum, item) -> sum.plus(of(item)), BaselineDigest::plus);
  }

  private static BaselineDigest of(Baseline.Item item) {
    var content = new StringBuilder().append(item.number());
    String circumstances = "";
    try {
      Example recorded = item.reader().get();
      Query query = recorded.query();
      JsonWriter.append(content, query.state(), true);
      JsonWriter.append(
          content, AnswerMaps.toJson(recorded.expectation().answers(), AnswerValue::value), true);
      ZonedDateTime time = query.clock();
      circumstances =
          item.isStored()
              ? requireNonNull(query.recorded()).id()
              : (time == null ? "" : time.toInstant()) + JsonWriter.canonical(query.given());
    } catch (StackOverflowError | RuntimeException unreadable) {
      // The diff that selects this row reports it.
    }
    DigestSum plain = DigestSum.of(content);
    return new BaselineDigest(1, item.number(), DigestSum.of(plain.seal(circumstances)), plain);
  }

  BaselineDigest plus(BaselineDigest other) {
    return new BaselineDigest(
        count + other.count,
        Math.max(last, other.last),
        exact.plus(other.exact),
        content.plus(other.content));
  }

  /** Returns the sum to bind answers to, given whether they follow from the inputs alone. */
  DigestSum toBind(boolean byInputsAlone) {
    return byInputsAlone && count >= TOO_MANY_TO_GUESS ? content : exact;
  }

  /** Returns the sum that an entry was bound to, or null if that was for other decisions. */
  @Nullable DigestSum boundBy(Acceptance.Binding binding) {
    return Stream.of(exact, content)
        .filter(sum -> written(sum).equals(binding.baseline()))
        .findFirst()
        .orElse(null);
  }

  /** Returns a baseline's sum as the accept file has it. */
  static String written(DigestSum sum) {
    return sum.seal("baseline");
  }
}
