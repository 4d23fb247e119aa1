package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.DomainHint;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Variable;
import dev.solvi.regions.internal.term.Variable.Role;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one decision's input. Two builds share them, so that their terms can be
 * compared.
 */
public final class SymbolicInputDomain {

  private final SolverRequest.Space space;
  private final SlotLimits limits;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Variable> absences = new LinkedHashMap<>();
  private final Map<String, Set<String>> descriptions = new LinkedHashMap<>();
  private final Map<String, List<String>> classes = new HashMap<>();
  private final List<String> assumptions = new ArrayList<>();
  private final Set<String> bounds = new LinkedHashSet<>();
  private final CollaboratorAnswers answers = new CollaboratorAnswers();
  private final ListLengths lengths;
  private final Set<AnalysisGap> untriedFailures = new LinkedHashSet<>();
  private final List<Runnable> lifts = new ArrayList<>();

  // The nulls and decimal places that runs have hinted at. All items of a list share theirs.
  private final Set<String> hintedNulls = new HashSet<>();
  private final Map<String, Integer> hintedScales = new HashMap<>();
  private final Map<String, Set<String>> hintedConstants = new HashMap<>();
  private boolean tooNarrow;
  private MapUses maps = new MapUses();
  private @Nullable ClockTime clockTime;

  /** Takes the user's settings, and the ranges among them parsed. */
  public SymbolicInputDomain(SolverRequest.Space space, SlotLimits limits) {
    this(space, limits, new ListLengths(space.maxItems()));
  }

  private SymbolicInputDomain(SolverRequest.Space space, SlotLimits limits, ListLengths lengths) {
    this.lengths = lengths;
    this.space = space;
    this.limits = limits;
  }

  private static String withoutIndices(String place) {
    return place.replaceAll("\\[\\d+]", "[]");
  }

  /** Records an extension for {@link #widened}, or that a run has met a limit. */
  public void extendFor(DomainHint hint) {
    if (hint instanceof DomainHint.Null wanted
        && !wanted.place().isEmpty()
        && !isSaidToBeAbsent(wanted.place())) {
      tooNarrow |= hintedNulls.add(withoutIndices(wanted.place()));
    } else if (hint instanceof DomainHint.Decimals wanted && isCoarser(wanted)) {
      hintedScales.merge(withoutIndices(wanted.place()), wanted.scale(), Math::max);
      tooNarrow = true;
    }
    lengths.note(hint);
  }

  private boolean isCoarser(DomainHint.Decimals wanted) {
    Variable variable = variables.get(wanted.place() + " " + Sort.DECIMAL);
    return variable != null && variable.scale() < wanted.scale();
  }

  public ListLengths lengths() {
    return lengths;
  }

  /**
   * Returns a gap for each bound that solvi chose, and on which a run of any build has depended.
   * Nothing is proved while there is one.
   */
  public List<AnalysisGap> boundsMet() {
    return Stream.concat(lengths.gaps().stream(), untriedFailures.stream()).toList();
  }

  /** Whether a run has hinted at values that this domain lacks. */
  public boolean isTooNarrow() {
    return tooNarrow || answers.isTooNarrow() || maps.isTooNarrow();
  }

  /** Returns a domain with no variables yet, and with all extensions recorded so far. */
  public SymbolicInputDomain widened() {
    return widened(lengths.afresh());
  }

  /** Returns such a domain with longer lists, if that is worth it after so many paths. */
  public Optional<SymbolicInputDomain> withLongerLists(int paths) {
    return lengths.longer(paths).map(this::widened);
  }

  private SymbolicInputDomain widened(ListLengths next) {
    var wider = new SymbolicInputDomain(space, limits, next);
    wider.hintedNulls.addAll(hintedNulls);
    wider.hintedScales.putAll(hintedScales);
    hintedConstants.forEach(
        (place, names) -> wider.hintedConstants.put(place, new LinkedHashSet<>(names)));
    wider.assumptions.addAll(assumptions);
    wider.maps = maps.afresh();
    wider.answers.startWithTheHintsOf(answers);
    return wider;
  }

  /** Describes each input and each precondition in a line. */
  public List<String> lines() {
    var lines = new ArrayList<String>();
    descriptions.forEach((name, texts) -> lines.add(name + ": " + String.join(", ", texts)));
    lines.addAll(bounds);
    lines.addAll(assumptions);
    return lines;
  }

  public Collection<Variable> variables() {
    return Stream.concat(variables.values().stream(), absences.values().stream()).toList();
  }

  public void assume(String expression) {
    assumptions.add("assuming " + expression);
  }

  public CollaboratorAnswers answers() {
    return answers;
  }

  /**
   * Adds a line that holds for several inputs, or says what is taken for granted of collaborators.
   */
  public void state(String bound) {
    bounds.add(bound);
  }

  /** Returns the variable for whether a call throws an exception of a class. */
  public Variable throwing(SymbolicInputLocation call, String exception) {
    String simple = exception.replaceFirst(".*[.$]", "");
    describe(call, "throws " + simple + " or not");
    return shared(
        Variable.flag(
            call.id() + " throws " + exception,
            "(" + call.name() + " throws " + simple + ")",
            Role.VALUE,
            false));
  }

  /** Returns the same for an exception that no code catches, unless the user rules those out. */
  public Optional<Variable> throwingUncaught(SymbolicInputLocation call, Class<?> exception) {
    state(
        space.allowThrows()
            ? "any call to a collaborator may throw"
            : "collaborators throw only what the code catches");
    String name = "(" + call.name() + " throws " + exception.getSimpleName() + ")";
    return space.allowThrows()
        ? Optional.of(
            shared(
                Variable.flag(
                    call.id() + " fails with " + exception.getName(), name, Role.UNCAUGHT, false)))
        : Optional.empty();
  }

  /** Returns whether a save gives another object than it was given. */
  public Variable givingAnother(SymbolicInputLocation call) {
    String name = "(" + call.name() + " gives another object)";
    return shared(Variable.flag(call.id() + " gives another", name, Role.ANOTHER_OBJECT, false));
  }

  /** Notes a failure of a collaborator that is not tried, which the user has to accept. */
  public void leaveOutFailure(String call, String failure) {
    state(call + " is not tried with " + failure);
    if (space.allowThrows()) {
      untriedFailures.add(
          new AnalysisGap(
              call,
              "it is not tried with " + failure + "; to accept that, set solvi.allowThrows=false"));
    }
  }

  void describe(SymbolicInputLocation place, String text) {
    if (!place.name().matches(".*\\[[1-9]\\d*].*")) {
      descriptions
          .computeIfAbsent(
              place.displayName().replace("[0]", "[i]"), unused -> new LinkedHashSet<>())
          .add(text);
    }
  }

  private void redescribe(SymbolicInputLocation place, String old, String text) {
    descriptions.computeIfPresent(
        place.displayName().replace("[0]", "[i]"),
        (name, texts) ->
            new LinkedHashSet<>(
                texts.stream().map(each -> each.equals(old) ? text : each).toList()));
  }

  /** Notes that solvi's own limits on lists are proved not to matter, so that no line has them. */
  public void liftListLimits() {
    lifts.forEach(Runnable::run);
  }

  private Variable shared(Variable variable) {
    return variables.computeIfAbsent(variable.id() + " " + variable.sort(), unused -> variable);
  }

  MapUses maps() {
    return maps;
  }

  Variable flag(String id, String name, boolean seed) {
    return shared(Variable.flag(id, name, Role.VALUE, seed));
  }

  /** Returns a whole number, of the seed's type, that is one part of the value at a place. */
  Variable part(SymbolicInputLocation place, String part, long low, long high, Number seed) {
    return shared(
        Variable.bounded(place.id() + "." + part, place.name() + "." + part, low, high, seed));
  }

  boolean hasARange(SymbolicInputLocation place) {
    return !limits.endsOf(place.keys()).isEmpty();
  }

  /** Returns the clock's time of day, which is varied from now on. */
  public ClockTime clockTime(ZonedDateTime seed) {
    if (clockTime == null) {
      clockTime = ClockTime.of(this, seed);
    }
    return clockTime;
  }

  /** Returns the clock's time of day, if a run of any build has looked at it. */
  public Optional<ClockTime> clockTime() {
    return Optional.ofNullable(clockTime);
  }

  /** Returns the names of an enum's constants in all builds that have asked, in any domain. */
  List<String> constantsAt(SymbolicInputLocation place, Class<?> type) {
    Set<String> all =
        hintedConstants.computeIfAbsent(
            withoutIndices(place.id()), unused -> new LinkedHashSet<>());
    boolean isFirst = all.isEmpty();
    tooNarrow |=
        all.addAll(Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList())
            && !isFirst;
    return List.copyOf(all);
  }

  Variable member(SymbolicInputLocation place, String constant) {
    String suffix = ".contains(" + constant + ")";
    return shared(Variable.flag(place.id() + suffix, place.name() + suffix, Role.VALUE, false));
  }

  Variable absence(SymbolicInputLocation place, boolean optional) {
    var role = optional ? Role.EMPTINESS : Role.NULLNESS;
    return absences.computeIfAbsent(place.id(), id -> Variable.flag(id, place.name(), role, false));
  }

  /** Whether the user, a case, the code or another build of it lets this place be null. */
  boolean mayBeAbsent(SymbolicInputLocation place) {
    return (Boolean.TRUE.equals(space.allowNull()) && !place.keys().isEmpty())
        || place.isEverAbsent()
        || hintedNulls.contains(withoutIndices(place.id()))
        || isSaidToBeAbsent(place.id());
  }

  private boolean isSaidToBeAbsent(String place) {
    Variable absence = absences.get(place);
    return absence != null && absence.role() != Variable.Role.UNTESTED_NULL;
  }

  /** Returns the variable for a null that nothing speaks of, unless the user rules those out. */
  Optional<Variable> untestedNull(SymbolicInputLocation place) {
    if (Boolean.FALSE.equals(space.allowNull())) {
      return Optional.empty();
    }
    state("any reference may be null");
    return Optional.of(
        absences.computeIfAbsent(
            place.id(),
            id -> Variable.flag(id, place.displayName(), Variable.Role.UNTESTED_NULL, false)));
  }

  /**
   * Returns the classes that are tried at a place, which are those of the first build to ask; none
   * if it has only the declared one.
   */
  List<String> classesAt(SymbolicInputLocation place, List<String> own) {
    return classes.computeIfAbsent(place.id(), unused -> own);
  }

  Variable variant(SymbolicInputLocation place, List<String> names) {
    describe(place, String.join(" or ", names));
    return shared(
        Variable.choice(place.id(), place.displayName(), Role.VARIANT, names, names.get(0)));
  }

  Variable count(SymbolicInputLocation place) {
    var range = new ScalarRanges(place, limits.endsOf(place.member("size").keys()));
    int low = range.size(0, 0);
    int high = range.has(1) ? range.size(1, low) : lengths.limitAt(place, low);
    String tried = low + " to " + high + " items";
    describe(place, tried);
    if (lengths.isCapped(place.id())) {
      String any = low == 0 ? "any number of items" : low + " or more items";
      lifts.add(() -> redescribe(place, tried, any));
    }
    return shared(Variable.bounded(place.id(), place.name() + ".size()", low, high, low));
  }

  /** Returns the variable of a scalar, which starts at the first value that a case gives it. */
  Variable scalar(SymbolicInputLocation place, Class<?> type) {
    Role plain =
        Sort.of(type).isFloating() && Boolean.TRUE.equals(space.allowNaN())
            ? Role.VALUE_OR_NAN
            : Role.VALUE;
    return scalar(place, type, Types.boxed(type) == Character.class ? Role.CHARACTER : plain);
  }

  /** Returns the variable for the date that the case's clock shows. */
  public Variable today(String name, Stream<LocalDate> inCases) {
    List<JsonNode> samples = inCases.map(Binder.standard()::write).toList();
    var place = new SymbolicInputLocation("the clock", name, List.of("today"), samples);
    return scalar(place, LocalDate.class, Role.TODAY);
  }

  private Variable scalar(SymbolicInputLocation place, Class<?> type, Role role) {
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
      List<String> options = constantsAt(place, type);
      String seed = samples.isEmpty() ? options.get(0) : (String) samples.get(0);
      return shared(Variable.choice(place.id(), place.name(), role, options, seed));
    }
    var range = new ScalarRanges(place, limits.endsOf(place.keys()));
    int decimals = hintedScales.getOrDefault(withoutIndices(place.id()), 0);
    var scales =
        new ScalarRanges(
            place,
            sort == Sort.DECIMAL ? limits.endsOf(place.member("decimals").keys()) : List.of());
    Variable variable =
        range.variable(
            type, role, samples, decimals, scales, !Boolean.FALSE.equals(space.allowNaN()));
    describe(place, range.describe(variable, type));
    return shared(variable);
  }
}
