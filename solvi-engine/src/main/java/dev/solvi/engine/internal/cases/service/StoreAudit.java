package dev.solvi.engine.internal.cases.service;

import dev.solvi.Response;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a service recorded each request of one file once, as it replied. The store is read
 * after the last request, so a recorder that lags is waited for once and not for each case.
 */
final class StoreAudit {
  /** Between two readings. The last gives a second record of a request the time to show. */
  private static final Duration PAUSE = Duration.ofMillis(200);

  private record Sent(String id, Outcome.Served reply, Set<String> expected) {}

  private final Ledger store;
  private final @Nullable String system;
  private final long start;
  private final Map<Integer, Sent> sent = new HashMap<>();

  /** Starts before the first request. With a system, only its decisions count. */
  StoreAudit(Ledger store, @Nullable String system) {
    this.store = store;
    this.system = system;
    this.start = NewStoreRecords.end(store);
  }

  void add(Example theCase, String id, Outcome.Served reply) {
    sent.put(theCase.index(), new Sent(id, reply, theCase.expectation().answers().keySet()));
  }

  /**
   * Waits for the records, adds what is wrong with each to its case's result, and returns what is
   * wrong with the store as a whole.
   */
  List<String> check(List<CaseResult> results, Duration maxWait) {
    if (sent.isEmpty()) {
      return List.of();
    }
    try (store) {
      NewStoreRecords records = await(maxWait);
      results.replaceAll(result -> checked(result, records));
      return faults(records);
    } catch (LedgerException e) {
      return List.of("the service's store was not checked: " + e.getMessage());
    }
  }

  /** A reading may also fail, or end in half a line, because the service is writing just then. */
  private NewStoreRecords await(Duration maxWait) {
    long deadline = System.nanoTime() + maxWait.toNanos();
    for (boolean wasComplete = false; ; LockSupport.parkNanos(PAUSE.toNanos())) {
      boolean late = System.nanoTime() - deadline >= 0;
      try {
        NewStoreRecords records = NewStoreRecords.after(start, store, system);
        boolean complete = records.broken() == null && missing(records) == 0;
        if (late || (complete && wasComplete)) {
          return records;
        }
        wasComplete = complete;
      } catch (LedgerException e) {
        if (late) {
          throw e;
        }
      }
    }
  }

  private long missing(NewStoreRecords records) {
    return sent.values().stream()
        .filter(request -> request.reply().isSuccess() && records.of(request.id()).isEmpty())
        .count();
  }

  private List<String> faults(NewStoreRecords records) {
    var faults = new ArrayList<String>();
    if (records.broken() != null) {
      faults.add("the chain of " + store + " is broken: " + records.broken());
    }
    if (missing(records) > 0 && records.untagged() > 0) {
      faults.add(
          store
              + " gained "
              + Text.count(records.untagged(), "decision")
              + " without the evaluation tag, by which a request's decision is found.\n"
              + "Pass the header on: recorder.taggingRequestIds(() -> request.getHeader(Recorder.EVALUATION_HEADER))");
    } else if (missing(records) > 0 && !records.otherSystems().isEmpty()) {
      faults.add(
          "the file's \"name\" is "
              + system
              + ", and the store gained decisions of "
              + Names.list(records.otherSystems()));
    }
    return faults;
  }

  private CaseResult checked(CaseResult result, NewStoreRecords records) {
    Sent request = sent.get(result.index());
    if (request == null) {
      return result;
    }
    List<Response> decisions = records.of(request.id());
    var problems = new ArrayList<String>();
    var notes = new ArrayList<String>();
    Outcome.Answered body = request.reply().body();
    if (decisions.size() > 1) {
      List<String> systems =
          decisions.stream().map(decision -> decision.trace().system()).distinct().toList();
      problems.add(
          "the store has "
              + decisions.size()
              + " decisions for this one request"
              + (systems.size() == 1
                  ? ""
                  : "; give the file the \"name\" of one of " + Names.list(systems)));
    } else if (request.reply().isSuccess() && decisions.isEmpty()) {
      problems.add("the store has no decision for this request");
    } else if (request.reply().isSuccess() && body != null) {
      Response stored = decisions.get(0);
      problems.addAll(ServiceRecordComparer.between(stored, body));
      request.expected().stream()
          .filter(question -> !ServiceRecordComparer.covers(stored, body, question))
          .forEach(question -> notes.add("the stored decision has no " + question));
    }
    return result.with(problems, notes);
  }
}
