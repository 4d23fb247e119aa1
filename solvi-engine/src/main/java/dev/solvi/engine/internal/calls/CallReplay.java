package dev.solvi.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.calls.ReplayedObjects.Source;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.time.ProjectZone;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.LazyLoads;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.ObjectChanges;
import dev.solvi.internal.calls.ObjectTracker;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.SharedInputs;
import dev.solvi.internal.calls.TrackedObject;
import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ReservedKeys;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands for all the collaborators of one run of a decision. Thread-safe. */
public final class CallReplay implements CallHandler {
  static {
    CurrentCalls.answerInABuildBy(
        () -> {
          RunningDecision decision = RunningDecision.current();
          return decision == null ? null : decision.handler();
        });
  }

  private final ReplaySetup setup;
  private final RunningDecision decision;
  private final ObjectTracker tracker;
  private final InputCopies copies;
  private final ReplayedObjects objects;
  private final RecordedCalls recorded;
  private final CallAnswerer answerer;
  private final Writes writes;
  private final WriteConditions conditions;
  private final List<String> orderOfWrites = new ArrayList<>();

  /** By thread, what stands for the task that an executor is running in the caller's place. */
  private final Map<Thread, Object> tasksInPlace = new HashMap<>(0);

  private CallReplay(ReplaySetup setup, RunningDecision decision) {
    Query query = decision.query();
    List<RecordedCall> calls =
        query.recorded() == null ? List.of() : RecordedCall.allOf(query.recorded());
    this.setup = setup;
    this.decision = decision;
    this.tracker = new ObjectTracker(setup.binder(), new LazyLoads(association -> {}));
    this.copies = new InputCopies(query);
    this.objects =
        new ReplayedObjects(
            setup,
            tracker,
            new NumberedNodes(calls, query.given()),
            copies,
            query.given(),
            this::stop);
    this.recorded = new RecordedCalls(calls, setup, decision.fresh(), tracker);
    this.answerer = new CallAnswerer(setup, decision, recorded, objects, this::stop);
    this.writes = new Writes(setup.collaborators());
    this.conditions = new WriteConditions(calls, () -> new ObjectChanges(tracker).count());
    calls.stream()
        .filter(call -> Writes.isCompared(setup.effectOf(call.name(), call.effect())))
        .forEach(call -> writes.callsOf(call.name()));
  }

  /**
   * Whether a decision has calls, shared inputs or lazy associations, whatever its receiver is
   * known to hold.
   */
  public static boolean isNeededBy(Query query) {
    return query.isLive()
        && (requireNonNull(query.recorded()).notes().containsKey(RecordedCall.CALLS)
            || query.recorded().notes().containsKey(SharedInputs.NOTE)
            || query.state().findValue(ReservedKeys.LAZY) != null);
  }

  /** Answers the calls of the running decision from now on. */
  public static CallReplay start(ReplaySetup setup) {
    RunningDecision decision = requireNonNull(RunningDecision.current());
    var replay = new CallReplay(setup, decision);
    decision.setHandler(replay);
    Response record = decision.query().recorded();
    Object incomplete = record == null ? null : record.notes().get(RecordedCall.INCOMPLETE);
    if (incomplete != null) {
      replay.refuse(CallAdvice.incomplete());
    }
    return replay;
  }

  /** Returns the replay that the calling thread works for; null if there is none. */
  public static @Nullable CallReplay current() {
    RunningDecision decision = RunningDecision.current();
    return decision != null && decision.handler() instanceof CallReplay replay ? replay : null;
  }

  /** Whether the decision is a recorded one whose recorder did not watch a collaborator. */
  public boolean wasNotWatching(String collaborator) {
    Query query = decision.query();
    return query.isLive()
        && !RecordedCall.watchedIn(requireNonNull(query.recorded())).containsKey(collaborator);
  }

  @Override
  public ZoneId zone() {
    return ProjectZone.current();
  }

  public LazyLoads lazyLoads() {
    return tracker.lazy();
  }

  /** Returns the decision's state, whose parts are to be given to {@link #readInput}. */
  public JsonNode state() {
    return copies.state();
  }

  /** Restores a part of a recorded input, whose objects the calls may refer to. */
  public synchronized @Nullable Object readInput(JsonNode json, JavaType type) {
    return objects.from(Source.INPUT, () -> objects.read(json, type));
  }

  /** Follows an input that was bound in another way. */
  public synchronized void followInput(Object state) {
    tracker.addAllIn(state, TrackedObject.Origin.INPUT);
  }

  /** Runs a task that production ran on another thread. */
  public void runInPlace(Runnable task) {
    Object outer;
    synchronized (this) {
      outer = tasksInPlace.put(Thread.currentThread(), new Object());
    }
    try {
      task.run();
    } finally {
      synchronized (this) {
        tasksInPlace.compute(Thread.currentThread(), (thread, ended) -> outer);
      }
    }
  }

  /** Has the transactions compared with the recorded ones. Call it before the decision starts. */
  public synchronized void surround(DeclaredTransaction declared) {
    conditions.surround(declared);
  }

  /** Is told what the decision has thrown. */
  public synchronized void threw(Throwable thrown) {
    conditions.threw(thrown);
  }

  /** Returns what stands for the thread on which production would make a call. */
  private Object thread() {
    Thread current = Thread.currentThread();
    return tasksInPlace.getOrDefault(
        current, decision.isOnItsOwnThread() ? TransactionFrames.OWN : current);
  }

  /** Whether the record or the case has any call of a method's name. */
  public boolean knows(WatchedMethod method) {
    return answerer.knows(method);
  }

  @Override
  public synchronized @Nullable Object handle(
      WatchedMethod method, @Nullable Object[] values, LiveCall neverMade) throws Throwable {
    if (decision.isMistakable()) {
      throw new UnansweredCall("solvi cannot tell whose call this is, and will ask again", null);
    }
    Object thread = thread();
    if (TransactionMarks.isOne(method)) {
      conditions.mark(method.name(), TransactionMarks.asJson(values), thread);
      return null;
    }
    RecordedCall like = recorded.anyOf(method);
    CallEffect inferred = like == null ? method.effect() : like.effect();
    boolean isANewRead =
        inferred == CallEffect.UNCLEAR
            && like == null
            && decision.query().isLive()
            && knows(method);
    CallEffect effect = setup.effectOf(method.name(), isANewRead ? CallEffect.READ : inferred);
    ObjectTracker.Arguments arguments;
    try {
      arguments = tracker.arguments(method, values);
    } catch (BindException e) {
      throw refuse("the arguments of " + method + " have no JSON form");
    }
    if (Writes.isCompared(effect)) {
      writes.add(method.name(), arguments.json());
      orderOfWrites.add(method.name());
    }
    boolean elsewhere = !thread.equals(TransactionFrames.OWN);
    try {
      return answerer.answer(
          new CallAnswerer.Call(
              method,
              method.resultFor(values),
              Arrays.asList(values),
              SavedObjects.givenBackBy(method, values),
              arguments,
              effect,
              elsewhere));
    } finally {
      RecordedCall taken = recorded.justTaken();
      if (taken != null) {
        conditions.made(taken, effect, thread);
      } else if (Writes.isCompared(effect)) {
        conditions.madeAnew(method);
      }
      recorded.noteACall(method, effect, elsewhere);
      tracker.afterTheCall(arguments, inferred);
    }
  }

  /** Returns the name of each write so far, such as {@code loans.save}. */
  public synchronized List<String> orderOfWrites() {
    return List.copyOf(orderOfWrites);
  }

  /** Returns what the decision has written and changed, as far as there is any, or was any. */
  public synchronized Map<String, AnswerValue> answers() {
    String moved = recorded.movedRead();
    if (moved != null) {
      refuse(CallAdvice.movedAcrossAWrite(moved));
    }
    var answers = new LinkedHashMap<String, AnswerValue>();
    ObjectNode changes = new ObjectChanges(tracker).byClass();
    Response record = decision.query().recorded();
    conditions.addTo(
        writes.json(),
        !changes.isEmpty()
            && record != null
            && record.answers().containsKey(MethodAnswers.CHANGED));
    if (!writes.json().isEmpty()) {
      answers.put(MethodAnswers.WRITES, AnswerValue.of(writes.json()));
    }
    JsonNode then =
        record != null && record.answers().containsKey(MethodAnswers.CHANGED)
            ? PlainJson.tree(record.answer(MethodAnswers.CHANGED).value())
            : Json.object();
    String query = recorded.movedQuery(then, changes);
    if (query != null) {
      refuse(CallAdvice.movedAcrossAChange(query));
    }
    JsonNode all = Writes.withTheListsOf(then, changes);
    if (!all.isEmpty()) {
      answers.put(MethodAnswers.CHANGED, AnswerValue.of(all));
    }
    return answers;
  }

  /** Stops the decision for a reason that quotes no value, and returns what may be thrown. */
  public UnansweredCall refuse(String problem) {
    return stop(new UnansweredCall(problem, null));
  }

  /** Does the same for a call that a default could answer. */
  public UnansweredCall refuse(String problem, WatchedMethod call) {
    return stop(new UnansweredCall(problem, new UnansweredCall.Wanted(call.name(), call.result())));
  }

  private UnansweredCall stop(UnansweredCall why) {
    decision.stop(why.asAnOutcome());
    return why;
  }
}
