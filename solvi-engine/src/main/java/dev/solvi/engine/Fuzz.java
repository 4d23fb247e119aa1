package dev.solvi.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.fuzz.Fuzzer;
import dev.solvi.engine.internal.live.LiveSession;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.catalog.CatalogSubject;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.engine.internal.vary.RandomValues;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fuzzing for a system that a test has already built.
 *
 * <pre>{@code
 * assertThat(Fuzz.fuzz(system, state, 500, 0)).isEmpty();
 * }</pre>
 *
 * <p>Its classes are already loaded, so this search goes by types alone, and cannot stop a hang.
 * {@link Cases#fuzz} is guided by the code, and takes existing methods too.
 */
public final class Fuzz {
  private Fuzz() {}

  /** Returns so many variants of a state of JSON values, each with one basic mutation. */
  public static List<Map<String, @Nullable Object>> mutations(
      Map<String, ?> state, int count, long seed) {
    JsonNode original = Binder.standard().write(state);
    List<InputSlot> slots =
        new InputSpace(InputType.UNKNOWN, new ObservedValues(), SlotLimits.none(), true)
            .slots(original);
    var values = new RandomValues(new SplittableRandom(seed), "");
    return Stream.generate(() -> values.garbled(original, slots))
        .filter(variant -> !variant.equals(original))
        .limit(requireCount(count))
        .map(PlainJson::map)
        .toList();
  }

  /**
   * Asks a system so many variants of a state, and returns what went wrong, exceptions in its parts
   * too. No external fact is called, and nothing is recorded.
   *
   * @throws IllegalStateException if no variant was answered, or one was stopped before a live
   *     effect, so that an empty list would prove nothing. The system property {@code
   *     solvi.allowLive} allows such effects
   */
  public static List<Finding> fuzz(
      DecisionSystem system, Map<String, ?> state, int count, long seed) {
    SearchSettings search =
        searchWith(seed).with(new SearchSettings.Fuzzing(requireCount(count), true, true));
    Path here = Path.of("").toAbsolutePath();
    try (var live = LiveSession.open(false)) {
      var runner =
          new VariantRunner(
              GoalContext.local(
                  new ModuleLayout("", here, here, List.of(), List.of(), here),
                  Fuzz.class.getClassLoader(),
                  Commands.NEUTRAL,
                  Duration.ZERO),
              search,
              SlotLimits.none(),
              name -> false);
      var query = Query.of(Binder.standard().write(state), ZonedDateTime.now(system.clock()));
      var fuzzer = new Fuzzer(runner, search.fuzzing(), runs -> {});
      fuzzer.fuzz(
          Example.of(system.name(), query, Expectation.named(Map.of(), null)),
          GuardedSubject.of(
              new CatalogSubject(system), system.outline().catalog().getClass().getClassLoader()),
          name -> !name.matches("(java|jdk|sun)\\..*"));
      FuzzResult result = fuzzer.result();
      var errors = new ArrayList<>(result.errors());
      errors.addAll(live.lateEffects());
      if (result.findings().isEmpty() && (result.runs() == 0 || !errors.isEmpty())) {
        throw new IllegalStateException(
            result.runs() == 0
                ? "Fuzzing tested nothing: no input was varied"
                : String.join("; ", errors));
      }
      return result.findings().stream().map(Finding::new).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static SearchSettings searchWith(long seed) {
    SearchSettings.Variation standard = SearchSettings.NONE.variation();
    return SearchSettings.NONE.with(
        new SearchSettings.Variation(
            seed, standard.palette(), standard.frozen(), standard.ranges(), standard.maxSteps()));
  }

  static int requireCount(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("count must be 0 or more, not " + count);
    }
    return count;
  }

  /** All inputs that went wrong in one way, by the one that is nearest to where they started. */
  public static final class Finding {
    private final FuzzResult.Finding finding;

    Finding(FuzzResult.Finding finding) {
      this.finding = finding;
    }

    /** Says what went wrong, and where. */
    public String problem() {
      return finding.problem();
    }

    /** Returns the input, as the JSON values that {@link dev.solvi} describes. */
    public Map<String, @Nullable Object> state() {
      return PlainJson.map(finding.asCase().path("state"));
    }

    @Override
    public String toString() {
      return problem() + " with " + JsonWriter.brief(finding.asCase().path("state"));
    }
  }
}
