package dev.solvi.engine.internal.cases.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.Words;
import dev.solvi.engine.internal.report.CaseResult;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.internal.bind.Results;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.JsonWriter;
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
final class Audit {
  /** Between two readings. The last gives a second record of a request the time to show. */
  private static final Duration PAUSE = Duration.ofMillis(200);

  private record Sent(String id, Reply.Served reply, Set<String> expected) {}

  private final Ledger store;
  private final @Nullable String system;
  private final long start;
  private final Map<Integer, Sent> sent = new HashMap<>();

  /** Starts before the first request. With a system, only its decisions count. */
  Audit(Ledger store, @Nullable String system) {
    this.store = store;
    this.system = system;
    this.start = Records.end(store);
  }

  void add(Case theCase, String id, Reply.Served reply) {
    sent.put(theCase.index(), new Sent(id, reply, theCase.expectation().answers().keySet()));
  }

  /**
   * Waits for the records, adds what is wrong with each to its case's result, and returns what is
   * wrong with the store as a whole.
   */
  List<String> check(List<CaseResult> results, Duration patience) {
    if (sent.isEmpty()) {
      return List.of();
    }
    try (store) {
      Records records = await(patience);
      results.replaceAll(result -> checked(result, records));
      return faults(records);
    } catch (LedgerException e) {
      return List.of("the service's store was not checked: " + e.getMessage());
    }
  }

  /** A reading may also fail, or end in half a line, because the service is writing just then. */
  private Records await(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    for (boolean wasComplete = false; ; LockSupport.parkNanos(PAUSE.toNanos())) {
      boolean late = System.nanoTime() - deadline >= 0;
      try {
        Records records = Records.after(start, store, system);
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

  private long missing(Records records) {
    return sent.values().stream()
        .filter(request -> request.reply().isSuccess() && records.of(request.id()).isEmpty())
        .count();
  }

  private List<String> faults(Records records) {
    var faults = new ArrayList<String>();
    if (records.broken() != null) {
      faults.add("the chain of " + store + " is broken: " + records.broken());
    }
    if (missing(records) > 0 && records.untagged() > 0) {
      faults.add(
          store
              + " gained "
              + Text.count(records.untagged(), "decision")
              + " without the evaluation tag, which a diff would take for real traffic.\n"
              + "Pass the header on: recorder.taggingEvaluations(() -> request.getHeader(Recorder.EVALUATION_HEADER))");
    } else if (missing(records) > 0 && !records.otherSystems().isEmpty()) {
      faults.add(
          "the file's \"name\" is "
              + system
              + ", and the store gained decisions of "
              + Names.list(records.otherSystems()));
    }
    return faults;
  }

  private CaseResult checked(CaseResult result, Records records) {
    Sent request = sent.get(result.index());
    if (request == null) {
      return result;
    }
    List<Response> decisions = records.of(request.id());
    var problems = new ArrayList<String>();
    var notes = new ArrayList<String>();
    Reply.Answered body = request.reply().body();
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
      problems.addAll(differences(stored, body));
      request.expected().stream()
          .filter(question -> Names.match(question, body.whole().keySet()) == null)
          .filter(question -> Names.match(question, stored.answers().keySet()) == null)
          .forEach(question -> notes.add("the stored decision has no " + question));
    }
    return result.with(problems, notes);
  }

  /** A reply may have more than its record, such as a link, or less; what both have must agree. */
  private static List<String> differences(Response stored, Reply.Answered reply) {
    var differences = new ArrayList<String>();
    boolean compared = false;
    for (Answer answer : stored.answers().values()) {
      String question = Names.match(answer.question(), reply.answers().keySet());
      // A method's plain result is stored under the method's name.
      Reply.Ruling given =
          question != null
              ? reply.answers().get(question)
              : stored.answers().size() == 1 && reply.answers().equals(reply.whole())
                  ? reply.whole().get(Results.RESULT)
                  : null;
      if (given == null) {
        continue;
      }
      compared = true;
      Agreement.Mismatch mismatch = Agreement.EXACT.mismatch(Bodies.value(answer), given.value());
      if (mismatch != null) {
        differences.add(
            difference(
                answer.question() + mismatch.path(),
                show(mismatch.actual()),
                show(mismatch.written())));
      } else if (reply.response() != null && answer.status() != given.status()) {
        differences.add(
            difference(
                answer.question(),
                "the status " + Words.of(given.status()),
                Words.of(answer.status())));
      }
    }
    return compared
        ? differences
        : List.of(
            "the stored decision has none of the reply's answers, but "
                + Names.list(stored.answers().keySet()));
  }

  private static String difference(String place, String replied, String stored) {
    return place + ": the service replied " + replied + ", but stored " + stored;
  }

  private static String show(JsonNode value) {
    return value.isMissingNode() ? "no such key" : JsonWriter.brief(value);
  }
}
