package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.store.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A baseline with the code that answers for it: what a diff, an explanation and a review re-run.
 */
final class DiffSetup {
  private final ModuleLayout layout;
  private final Request.Diff request;
  private final DecisionFilters filters;
  private final @Nullable Ledger ledger;
  private final SystemResolver claims;
  private final Map<String, Decider> deciders = new ConcurrentSkipListMap<>();
  private final Map<String, SubjectSpec> specs = new ConcurrentHashMap<>();
  private final Optional<Decider> sole;
  private final CrashGuard crashGuard;

  /**
   * Finds the baseline and the module's subjects.
   *
   * @throws DiffException if the baseline does not exist, or it is not clear whose it is
   */
  DiffSetup(ModuleLayout layout, ClassLoader loader, Request.Diff request, CrashGuard crashGuard)
      throws IOException {
    this.layout = layout;
    this.request = request;
    this.crashGuard = crashGuard;
    this.filters = DecisionFilters.of(request.selection());
    this.ledger =
        Baseline.ledgerAt(
            request.baseline().location(),
            "name a store, a JSON Lines log or a CSV export, or make a baseline with mvn solvi:record -Dsolvi.inputs=FILE -Dsolvi.store=main.db");
    if (!Collections.disjoint(request.against(), layout.classes())) {
      throw new DiffException(
          "solvi.against names the current build; name the one that made the baseline");
    }
    var subjects = new SubjectLoader(loader, layout);
    BiFunction<String, SubjectSpec, Decider> maker =
        Decider.maker(
            subjects,
            Comparison.withConfidenceTolerance(request.gate().confidenceTolerance()),
            request.against().isEmpty()
                ? null
                : new EarlierBuild(loader, layout, request.against()));
    this.claims =
        new SystemResolver(
            request.target(),
            subjects,
            (name, spec) -> {
              Decider decider = maker.apply(name, spec);
              deciders.put(name, decider);
              specs.put(name, spec);
              return decider;
            },
            crashGuard);
    this.sole =
        ledger == null && hasSubjects()
            ? Optional.of(claims.sole(shown(request.baseline().location())))
            : Optional.empty();
    crashGuard.enter(CrashGuard.IDLE);
  }

  /** False if the module has no subject, and other modules may. */
  boolean hasSubjects() {
    return !claims.isEmpty() || request.onlyModule();
  }

  DecisionFilters filters() {
    return filters;
  }

  /** Opens the baseline, of which a store skips what lies outside the filters' times. */
  Baseline open(DecisionFilters times) throws IOException {
    return ledger != null
        ? Baseline.of(ledger, times)
        : Baseline.of(request.baseline(), sole.orElseThrow(), true);
  }

  DecisionChecker examiner() {
    return new DecisionChecker(
        request,
        filters,
        system -> sole.or(() -> claims.of(system)),
        new LoggedQuestions(() -> open(filters)),
        crashGuard);
  }

  /** Returns the systems of a store that were claimed. */
  List<String> claimed() {
    return claims.systems();
  }

  /** Returns the subjects that have been loaded, by name. */
  List<Decider> deciders() {
    return List.copyOf(deciders.values());
  }

  SubjectSpec specOf(Decider decider) {
    return requireNonNull(specs.get(decider.name()));
  }

  /** Returns a baseline's location as the console shows it. */
  String shown(String location) {
    return SourceSpec.isUrl(location) ? location : layout.onConsole(Path.of(location));
  }
}
