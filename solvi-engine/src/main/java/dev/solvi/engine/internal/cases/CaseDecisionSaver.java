package dev.solvi.engine.internal.cases;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.Response;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.OwnStore;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import dev.solvi.internal.store.LedgerException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Saves the cases' decisions, for {@code solvi.store}. */
public final class CaseDecisionSaver implements CaseListener, AutoCloseable {
  /** The tag by which they can be told from live ones. */
  private static final String TAG = "case";

  private final @Nullable Ledger ledger;
  private long saved;

  /** Opens the store at a location; {@link Request#OWN_STORE} stands for each subject's own. */
  public CaseDecisionSaver(String location) {
    ledger = location.equals(Request.OWN_STORE) ? null : Ledger.at(location);
    if (ledger != null) {
      ledger.prepare();
    }
  }

  @Override
  public Outcome decide(
      Example theCase, GuardedSubject subject, String system, CrashGuard crashGuard) {
    Query query = theCase.query();
    // Code that cannot say where its store is writes to it by itself.
    if (ledger == null && subject.capability(OwnStore.class).isEmpty()) {
      return subject.decideAndStore(query, crashGuard, theCase.index());
    }
    Outcome outcome = subject.decideAsWritten(query, crashGuard, theCase.index());
    if (outcome.isAnswered() || outcome instanceof Outcome.Threw) {
      save(
          subject,
          AnswerMaps.toResponse(
                  system,
                  requireNonNullElse(query.clock(), ZonedDateTime.now(ZoneOffset.UTC)),
                  query,
                  outcome)
              .tagged(TAG));
    }
    return outcome;
  }

  private void save(GuardedSubject subject, Response decision) {
    if (ledger != null) {
      ledger.append(List.of(LedgerEntries.of(decision)).iterator());
    } else {
      Consumer<Response> own =
          subject
              .capability(OwnStore.class)
              .flatMap(OwnStore::recorder)
              .orElseThrow(
                  () ->
                      new LedgerException(
                          "solvi.store=true means the system's own store, and "
                              + decision.trace().system()
                              + " has none; give a path or a JDBC URL"));
      StoreMuting.during(
          false,
          () -> {
            own.accept(decision);
            return decision;
          });
    }
    saved++;
  }

  /** Says what was saved where. */
  @Override
  public String toString() {
    return ledger == null
        ? "The decisions went to the subjects' own stores"
        : "Saved " + Text.count(saved, "decision") + " in " + ledger;
  }

  @Override
  public void close() {
    if (ledger != null) {
      ledger.close();
    }
  }
}
