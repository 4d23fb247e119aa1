package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.LazyLoads;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.WrittenObjects;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes down the calls of one live decision. Whatever goes wrong in that is noted in the record,
 * and the application gets what its collaborator gave. Thread-safe.
 */
public final class CallLog implements CallHandler {
  private static final int MAX_CALLS = 10_000;

  /**
   * Once so many objects have been searched, over all calls, a call is searched only for what it
   * has set in its own arguments.
   */
  private static final int MAX_SEARCHED = 10_000;

  private final Class<?> project;
  private final @Nullable CallHandler outer = CurrentCalls.handler();
  private final ObjectTracker tracker;
  private final RecordedObjects objects;
  private final Map<Thread, Integer> threads = new HashMap<>(Map.of(Thread.currentThread(), 0));
  private final ArrayNode calls = Json.array();
  private final Map<String, String> watched = new LinkedHashMap<>(0);
  private final Map<String, Map<String, String>> unseen = new TreeMap<>();
  private final List<Object> given = new ArrayList<>(2);
  private final UnendedWork unended = new UnendedWork();
  private @Nullable String incomplete;
  private @Nullable ArrayNode shared;
  private boolean finished;
  private int searchedSoFar;

  /** Starts on the decision's thread. The class is one of the application's. */
  public CallLog(Binder binder, Class<?> project) {
    this.project = project;
    this.tracker = new ObjectTracker(binder, new LazyLoads(HibernateLoads::listenFor));
    this.objects = new RecordedObjects(tracker);
  }

  /** Returns the handler of a decision of which this one is a part. */
  @Override
  public @Nullable CallHandler outer() {
    return outer;
  }

  /** Returns what follows the input as it is written. Call {@link #begin} afterwards. */
  public WrittenObjects inputs() {
    return objects.inputs();
  }

  public LazyLoads lazyLoads() {
    return tracker.lazy();
  }

  /** Sends this thread's calls here, until the scope is closed. */
  public CurrentCalls.Scope begin(Object state) {
    quietly(tracker::settle);
    given.add(state);
    StrayCalls.started(this);
    CurrentCalls.Scope onThisThread = CurrentCalls.enter(this);
    return () -> {
      onThisThread.close();
      StrayCalls.ended(this);
    };
  }

  /** Returns the decision's input, and what its collaborators have given it so far. */
  synchronized List<Object> given() {
    return List.copyOf(given);
  }

  @Override
  public @Nullable Object handle(WatchedMethod method, @Nullable Object[] arguments, LiveCall live)
      throws Throwable {
    Call call = started(method, arguments);
    Object result;
    try {
      result = outer == null ? live.proceed() : outer.handle(method, arguments, live);
    } catch (Throwable thrown) {
      ended(call, null, thrown, false);
      throw thrown;
    }
    if (call != null && result instanceof CompletionStage<?> stage) {
      Runnable done = unended.add();
      return LaterResults.seenFirstBy(
          (value, thrown) -> {
            ended(call, value, thrown, true);
            done.run();
          },
          stage);
    }
    ended(call, result, null, false);
    return result;
  }

  @Override
  public void ranUnseen(UnseenCode code) {
    note(code);
    CallHandler.super.ranUnseen(code);
  }

  private synchronized void note(UnseenCode code) {
    if (!finished) {
      unseen.putIfAbsent(code.scope(), code.digests());
    }
  }

  /**
   * A call in progress.
   *
   * @param searched the objects in which it may set fields
   */
  private record Call(
      WatchedMethod method,
      JavaType result,
      ObjectNode json,
      ObjectTracker.Arguments arguments,
      FilledArguments containers,
      List<TrackedObject> searched) {}

  private synchronized @Nullable Call started(WatchedMethod method, @Nullable Object[] values) {
    if (calls.size() >= MAX_CALLS) {
      incomplete = "it made more than %,d calls".formatted(MAX_CALLS);
    }
    if (finished || incomplete != null) {
      return null;
    }
    ObjectNode json = RecordedCall.begun(method);
    calls.add(json);
    int thread = threads.computeIfAbsent(Thread.currentThread(), unused -> threads.size());
    if (thread > 0) {
      json.put(RecordedCall.THREAD, thread);
    }
    // While tasks run beside a call, a change in any other object may be the code's own.
    boolean all = unended.isEmpty() && searchedSoFar + tracker.all().size() <= MAX_SEARCHED;
    if (TransactionMarks.isOne(method)) {
      json.set(RecordedCall.WITH, TransactionMarks.asJson(values));
      if (method.name().equals(TransactionMarks.END) && all) {
        quietly(() -> json.put(RecordedCall.CHANGES_BEFORE, new ObjectChanges(tracker).count()));
      }
      return null;
    }
    watched.putIfAbsent(method.collaborator().name(), method.collaborator().type().getName());
    try {
      ObjectTracker.Arguments arguments = tracker.arguments(method, values);
      json.set(RecordedCall.WITH, arguments.json());
      List<TrackedObject> searched =
          all ? List.copyOf(tracker.all()) : tracker.passedIn(arguments, values);
      searchedSoFar += searched.size();
      searched.forEach(TrackedObject::beforeACall);
      if (all && EntityStores.isAQuery(method)) {
        json.put(RecordedCall.CHANGES_BEFORE, new ObjectChanges(tracker).countSeenBy(method));
      }
      var containers = new FilledArguments(method, values);
      return new Call(method, method.resultFor(values), json, arguments, containers, searched);
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      json.put(RecordedCall.UNRECORDED, "its arguments have no JSON form");
      return null;
    }
  }

  private synchronized void ended(
      @Nullable Call call, @Nullable Object result, @Nullable Throwable thrown, boolean later) {
    if (call == null || finished) {
      return;
    }
    if (result != null) {
      given.add(result);
    }
    try {
      tracker.lazy().update();
      ObjectNode sets = objects.setByTheCall(later ? List.of() : call.searched);
      if (!later) {
        call.containers.addTo(sets, objects);
      }
      if (!sets.isEmpty()) {
        call.json.set(RecordedCall.SETS, sets);
      }
      if (later) {
        call.json.put(RecordedCall.LATER, true);
      }
      if (thrown != null) {
        call.json.set(
            RecordedCall.THROWS,
            RecordedException.write(thrown, project, objects, tracker.binder()));
      } else if (!call.method.givesNothing()) {
        call.json.set(
            RecordedCall.RETURNS,
            objects.returned(Optionals.unwrap(result), call.result, call.method.collaborator()));
      }
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      call.json.put(
          RecordedCall.UNRECORDED,
          "its result has no JSON form, or the decision read more than %,d objects"
              .formatted(RecordedObjects.MAX_OBJECTS));
    }
    tracker.afterTheCall(call.arguments, call.method.effect());
  }

  @Override
  public Runnable taskHandedOver() {
    Runnable ours = unended.add();
    Runnable theirs = outer == null ? () -> {} : outer.taskHandedOver();
    return () -> {
      ours.run();
      theirs.run();
    };
  }

  /** Is told that Hibernate is about to load an association. */
  void loading() {
    if (CurrentCalls.isDescribing()) {
      throw new IllegalStateException("solvi loads nothing for the sake of a record");
    }
    loaded();
  }

  void loaded() {
    quietly(tracker.lazy()::update);
  }

  void loaded(Object entity, Object id) {
    quietly(() -> tracker.lazy().entityLoaded(entity, id));
  }

  private synchronized void quietly(Runnable work) {
    try {
      if (!finished) {
        work.run();
      }
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      incomplete = "an association that it loaded has no JSON form, or is too large";
    }
  }

  /** Runs the getters of the decision's outcome, of which none may load an association. */
  @SuppressWarnings("try")
  public <T> T describing(Supplier<T> description) {
    loaded();
    try (CurrentCalls.Scope ours = CurrentCalls.enter(this)) {
      return CurrentCalls.describing(description);
    }
  }

  /** Adds what the code has changed in the objects of its collaborators, if anything. */
  public synchronized void addChangesTo(ObjectNode answers) {
    ObjectNode changes =
        calls.isEmpty() ? null : new ObjectChanges(tracker).byClass(objects::number);
    if (changes != null && !changes.isEmpty()) {
      answers.set(MethodAnswers.CHANGED, changes);
    }
  }

  /**
   * Hands on the record, at once or when the decision's tasks have ended.
   *
   * @param inTheCaller whether the record is needed before the caller goes on
   */
  public void finish(JsonNode state, boolean inTheCaller, Consumer<LoggedCalls> receiver) {
    unended.afterwards(inTheCaller, () -> receiver.accept(finished(state)));
  }

  /** A publisher's decision is finished once for each subscriber, and has the same calls. */
  private synchronized LoggedCalls finished(JsonNode state) {
    if (!finished) {
      tracker
          .all()
          .forEach(each -> UnseenCode.ofEntity(each.bean().getClass()).ifPresent(this::note));
      finished = true;
      if (!unended.isEmpty() && incomplete == null) {
        incomplete = "a task or a future of its own had not ended when it was saved";
      }
      objects.finish();
      objects.withWhatWasLoaded(calls);
      objects.withWhatWasLoaded(state);
      shared = objects.sharedIn(state);
    }
    return new LoggedCalls(state, shared, calls, watched, unseen, incomplete);
  }
}
