package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads some of a diff's baseline once more from its start, whatever the filters. */
record BaselineRescan(DiffSetup setup, Opener rows) {
  /** Opens what is to be read. */
  interface Opener {
    Baseline open() throws IOException;
  }

  /** Is shown one decision, and returns whether to go on. */
  interface DecisionVisitor {
    boolean visit(Baseline.Item item, DiffSubject subject, Example recorded);
  }

  /** Reads the rows that a pass reads. */
  static BaselineRescan ofThePass(DiffSetup setup) {
    return new BaselineRescan(setup, setup::openForThePass);
  }

  /** Shows each decision that a subject answers for, until the visitor returns false. */
  void visit(DecisionVisitor visitor) {
    setup.crashGuard().enter(CrashGuard.IDLE);
    try (Baseline whole = rows.open()) {
      for (Baseline.Item item = whole.next(); item != null; item = whole.next()) {
        try {
          Example recorded = item.reader().get();
          Optional<DiffSubject> subject = setup.subjectOf(recorded.query().recordedSystem());
          setup.crashGuard().enter(CrashGuard.IDLE);
          if (subject.isPresent() && !visitor.visit(item, subject.get(), recorded)) {
            return;
          }
        } catch (RowException unreadable) {
          // The diff that selects this row reports it.
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Counts the decisions, up to a number. */
  long count(long atMost) throws IOException {
    try (Baseline all = rows.open()) {
      return all.count(atMost);
    }
  }

  boolean anyPassesTheFilters() {
    var found = new AtomicBoolean();
    visit(
        (item, subject, recorded) -> {
          found.set(setup.filters().filter().matches(requireNonNull(recorded.query().recorded())));
          return !found.get();
        });
    return found.get();
  }

  /** Returns the renames and defaults that match nothing in any decision. */
  List<UnmatchedName> unmatchedRefactorings() {
    Refactorings refactorings = setup.refactorings();
    if (!refactorings.allHaveMatched()) {
      visit(
          (item, subject, recorded) -> {
            refactorings.carryOver(recorded, subject.schema());
            return !refactorings.allHaveMatched();
          });
    }
    return refactorings.allHaveMatched() ? List.of() : refactorings.unmatched(setup.loaded());
  }

  /** Returns the subjects of those among some systems that the baseline has a decision of. */
  Map<String, DiffSubject> subjectsOf(Set<String> systems) {
    var found = new HashMap<String, DiffSubject>();
    if (!systems.isEmpty()) {
      visit(
          (item, subject, recorded) -> {
            Stream.of(
                    subject.name(),
                    recorded.query().recordedSystem(),
                    setup.refactorings().renames().earlierName(subject.name()))
                .filter(systems::contains)
                .forEach(system -> found.put(system, subject));
            return found.size() < systems.size() && setup.kind().isStore();
          });
    }
    return found;
  }

  /** Re-runs the decisions up to a number, on many threads, and shows those that can be. */
  void rerun(long through, Consumer<RerunDecision> visitor) throws IOException {
    fold(
        through,
        () -> true,
        (unused, item) -> {
          try {
            setup.rerunner().rerun(item, item.reader().get()).ifPresent(visitor);
          } catch (GoalException e) {
            throw e;
          } catch (StackOverflowError | LinkageError | RuntimeException failed) {
            // The diff that selects this decision reports it.
          }
          return true;
        },
        Boolean::logicalAnd);
  }

  /** Sums up the decisions up to a number: each batch on some thread, and then the batches. */
  <T> T fold(
      long through, Supplier<T> zero, BiFunction<T, Baseline.Item, T> add, BinaryOperator<T> merge)
      throws IOException {
    record Batch<S>(S sum, int size, boolean isLast) {}
    Function<List<Baseline.Item>, Batch<T>> work =
        items -> {
          T sum = zero.get();
          for (Baseline.Item item : items) {
            if (item.number() > through) {
              return new Batch<>(sum, items.size(), true);
            }
            sum = add.apply(sum, item);
          }
          return new Batch<>(sum, items.size(), false);
        };
    setup.crashGuard().enter(CrashGuard.IDLE);
    try (Baseline whole = rows.open();
        var batches =
            new BaselinePipeline<>(whole, setup.request().threads(), setup.crashGuard(), work)) {
      T total = zero.get();
      long read = 0;
      for (Batch<T> batch = batches.next(); batch != null; ) {
        total = merge.apply(total, batch.sum());
        read += batch.size();
        setup.context().progress().accept(read);
        batch = batch.isLast() ? null : batches.next();
      }
      return total;
    }
  }
}
