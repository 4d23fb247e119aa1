package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.vary.InputLimits;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.DomainHint;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Variable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The variables of one decision's input. Two builds share them, so that their terms can be
 * compared.
 */
public final class InputDomain {
  /**
   * The user's settings for inputs.
   *
   * @param maxItems the length up to which a list is varied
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
  private final Map<String, Set<String>> descriptions = new LinkedHashMap<>();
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
   * Records an extension for {@link #widened}. A hint at a longer list only returns a gap, since
   * each item may multiply the regions.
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
      String why =
          "the code tells a list of %s items from shorter ones; say how long it gets, as with -Dsolvi.ranges=%s.size=..%1$s";
      return Optional.ofNullable(cappedLists.get(wanted.place()))
          .map(place -> why.formatted(wanted.count(), String.join(".", place.keys())))
          .map(text -> new AnalysisGap(wanted.where(), text));
    }
    return Optional.empty();
  }

  /** Whether a list is cut off at a length that the user has not chosen for it. */
  public boolean capsAList() {
    return !cappedLists.isEmpty();
  }

  /** Whether a run has hinted at values that this domain lacks. */
  public boolean isTooNarrow() {
    return tooNarrow;
  }

  /** Returns a domain with no variables yet, and with all extensions recorded so far. */
  public InputDomain widened() {
    var wider = new InputDomain(settings, extensions);
    wider.assumptions.addAll(assumptions);
    return wider;
  }

  Settings settings() {
    return settings;
  }

  /** Describes each input and each precondition in a line. */
  public List<String> lines() {
    return Stream.concat(
            descriptions.entrySet().stream()
                .map(each -> each.getKey() + ": " + String.join(", ", each.getValue())),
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
      descriptions
          .computeIfAbsent(
              place.displayName().replace("[0]", "[i]"), unused -> new LinkedHashSet<>())
          .add(text);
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
    var role = optional ? Variable.Role.EMPTINESS : Variable.Role.NULLNESS;
    return absences.computeIfAbsent(place.id(), id -> Variable.flag(id, place.name(), role, false));
  }

  /** Whether the code, or another build of it, lets this place be null. */
  boolean mayBeAbsent(InputLocation place) {
    return absences.containsKey(place.id()) || extensions.allowsNull(place);
  }

  Variable variant(InputLocation place, List<String> names) {
    var own =
        Variable.choice(
            place.id(), place.displayName(), Variable.Role.VARIANT, names, names.get(0));
    Variable variable = shared(own);
    // Another build's subset of the classes adds nothing to the description.
    describe(
        place,
        String.join(" or ", variable.options().containsAll(names) ? variable.options() : names));
    return variable;
  }

  Variable count(InputLocation place) {
    List<String> ends =
        settings.limits().endsOf(Stream.concat(place.keys().stream(), Stream.of("size")).toList());
    int low = ScalarRanges.size(place, ends, 0, 0);
    int high = ScalarRanges.size(place, ends, 1, Math.max(low, settings.maxItems()));
    if (ends.isEmpty() || ends.get(1).isEmpty()) {
      cappedLists.put(place.id(), place);
    }
    describe(place, low + " to " + high + " items");
    return shared(Variable.bounded(place.id(), place.name() + ".size()", low, high, low));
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
    if (sort == Sort.BOOL) {
      describe(place, "true or false");
      boolean seed = !samples.isEmpty() && (Boolean) samples.get(0);
      return shared(Variable.flag(place.id(), place.name(), role, seed));
    }
    if (sort == Sort.CHOICE) {
      describe(place, "any " + type.getSimpleName());
      List<String> options =
          Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
      String seed = samples.isEmpty() ? options.get(0) : (String) samples.get(0);
      return shared(Variable.choice(place.id(), place.name(), role, options, seed));
    }
    List<String> ends = settings.limits().endsOf(place.keys());
    Variable variable =
        ScalarRanges.variable(place, type, role, samples, ends, extensions.decimalsOf(place));
    describe(place, ScalarRanges.describe(variable, type, !ends.isEmpty()));
    return shared(variable);
  }
}
