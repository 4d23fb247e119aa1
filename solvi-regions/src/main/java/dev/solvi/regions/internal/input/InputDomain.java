package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.vary.InputLimits;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.DomainHint;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The variables of one decision. Two builds of it share them, so that their terms can be compared.
 */
public final class InputDomain {
  /**
   * What the user has said of the inputs.
   *
   * @param maxItems of a list
   */
  public record Settings(InputLimits limits, int maxItems, boolean allowNull, boolean allowNaN) {}

  /** A range that does not suit its input. The message is for the user. */
  public static final class UnfitRange extends IllegalArgumentException {
    UnfitRange(String message) {
      super(message);
    }
  }

  private final Settings settings;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Variable> absences = new LinkedHashMap<>();
  private final Map<String, String> descriptions = new LinkedHashMap<>();
  private final List<String> assumptions = new ArrayList<>();

  private final Map<String, InputLocation> cappedLists = new HashMap<>();
  private final DomainExtensions extensions;
  private boolean tooNarrow;

  public InputDomain(Settings settings) {
    this(settings, new DomainExtensions());
  }

  private InputDomain(Settings settings, DomainExtensions extensions) {
    this.settings = settings;
    this.extensions = extensions;
  }

  /**
   * Takes note of what the code expects. A longer list is left to the user, as each item may
   * multiply the regions.
   */
  public Optional<AnalysisGap> extendFor(DomainHint hint) {
    if (hint instanceof DomainHint.Null wanted
        && !wanted.place().isEmpty()
        && !absences.containsKey(wanted.place())) {
      tooNarrow |= extensions.allowNull(wanted.place());
    } else if (hint instanceof DomainHint.Decimals wanted
        && variables.values().stream()
            .anyMatch(
                each ->
                    each.id().equals(wanted.place())
                        && each.sort() == Sort.DECIMAL
                        && each.scale() < wanted.scale())) {
      extensions.allowDecimals(wanted.place(), wanted.scale());
      tooNarrow = true;
    } else if (hint instanceof DomainHint.Items wanted) {
      return Optional.ofNullable(cappedLists.get(wanted.place()))
          .map(
              place ->
                  new AnalysisGap(
                      wanted.where(),
                      "the code tells a list of "
                          + wanted.count()
                          + " items from shorter ones; say how long it gets, as with -Dsolvi.ranges="
                          + String.join(".", place.keys())
                          + ".size=.."
                          + wanted.count()));
    }
    return Optional.empty();
  }

  /** Whether a list is cut off at a length that the user has not chosen for it. */
  public boolean capsAList() {
    return !cappedLists.isEmpty();
  }

  /** Whether the code expects more than this domain has. */
  public boolean isTooNarrow() {
    return tooNarrow;
  }

  /**
   * Returns a domain without variables yet, which will have all that the code has been heard to
   * expect.
   */
  public InputDomain widened() {
    var wider = new InputDomain(settings, extensions);
    wider.assumptions.addAll(assumptions);
    return wider;
  }

  Settings settings() {
    return settings;
  }

  /** Returns a line for each input. */
  public List<String> lines() {
    return Stream.concat(
            descriptions.entrySet().stream().map(each -> each.getKey() + ": " + each.getValue()),
            assumptions.stream())
        .toList();
  }

  public Collection<Variable> variables() {
    return Stream.concat(variables.values().stream(), absences.values().stream()).toList();
  }

  public void assume(String expression) {
    assumptions.add("assuming " + expression);
  }

  void describe(InputLocation place, String text) {
    if (!place.name().matches(".*\\[[1-9]\\d*].*")) {
      descriptions.merge(
          place.name().isEmpty() ? "the input" : place.name().replace("[0]", "[i]"),
          text,
          (old, more) -> old.contains(more) ? old : old + ", " + more);
    }
  }

  private Variable shared(Variable variable) {
    return variables.computeIfAbsent(variable.id() + " " + variable.sort(), unused -> variable);
  }

  Variable member(InputLocation place, String constant) {
    String suffix = ".contains(" + constant + ")";
    return shared(
        Variable.flag(place.id() + suffix, place.name() + suffix, Variable.Role.VALUE, false));
  }

  Variable absence(InputLocation place, boolean optional) {
    return absences.computeIfAbsent(
        place.id(),
        id ->
            Variable.flag(
                id,
                place.name(),
                optional ? Variable.Role.EMPTINESS : Variable.Role.NULLNESS,
                false));
  }

  /** Whether the code, or another build of it, lets this place be null. */
  boolean mayBeAbsent(InputLocation place) {
    return absences.containsKey(place.id()) || extensions.allowsNull(place);
  }

  Variable variant(InputLocation place, List<String> names) {
    describe(place, String.join(" or ", names));
    return shared(
        Variable.choice(
            place.id(),
            place.name().isEmpty() ? "the input" : place.name(),
            Variable.Role.VARIANT,
            names,
            names.get(0)));
  }

  Variable count(InputLocation place) {
    List<String> ends =
        settings.limits().endsOf(Stream.concat(place.keys().stream(), Stream.of("size")).toList());
    BigDecimal low = requireNonNull(ScalarRanges.end(place, ends, 0, Sort.INT, BigDecimal.ZERO));
    BigDecimal high =
        requireNonNull(
            ScalarRanges.end(
                place, ends, 1, Sort.INT, BigDecimal.valueOf(settings.maxItems()).max(low)));
    if (ends.isEmpty() || ends.get(1).isEmpty()) {
      cappedLists.put(place.id(), place);
    }
    describe(place, low + " to " + high + " items");
    return shared(
        new Variable(
            place.id(),
            place.name() + ".size()",
            Sort.INT,
            Variable.Role.VALUE,
            low,
            high,
            0,
            List.of(),
            low.intValueExact()));
  }

  /** Returns the variable of a scalar, which starts at the first value that a case gives it. */
  Variable scalar(InputLocation place, Class<?> type) {
    return scalar(
        place,
        type,
        Types.boxed(type) == Character.class
            ? Variable.Role.CHARACTER
            : Sort.of(type).isFloating() && settings.allowNaN()
                ? Variable.Role.VALUE_OR_NAN
                : Variable.Role.VALUE);
  }

  /** Returns the variable for the date that the case's clock shows. */
  public Variable today(String name, List<JsonNode> samples) {
    return scalar(
        new InputLocation("the clock", name, List.of("today"), samples),
        LocalDate.class,
        Variable.Role.TODAY);
  }

  private Variable scalar(InputLocation place, Class<?> type, Variable.Role role) {
    Sort sort = Sort.of(type);
    List<Object> samples =
        place.values().stream().flatMap(value -> ScalarInput.plain(value, type).stream()).toList();
    if (sort == Sort.BOOL || sort == Sort.CHOICE) {
      List<String> options =
          sort == Sort.BOOL
              ? List.of()
              : Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
      describe(place, sort == Sort.BOOL ? "true or false" : "any " + type.getSimpleName());
      Object seed =
          samples.stream().findFirst().orElseGet(() -> sort == Sort.BOOL ? false : options.get(0));
      return shared(
          new Variable(
              place.id(), place.name(), sort, Variable.Role.VALUE, null, null, 0, options, seed));
    }
    List<String> ends = settings.limits().endsOf(place.keys());
    Variable variable =
        ScalarRanges.variable(place, type, role, samples, ends, extensions.decimalsOf(place));
    describe(place, ScalarRanges.words(variable, type, !ends.isEmpty()));
    return shared(variable);
  }
}
