package dev.solvi.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.internal.bind.ArgumentSnapshot;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CallLog;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.LoggedCalls;
import dev.solvi.internal.diff.CallNotes;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.PlainJson;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one call of an existing method, and turns what went in and came out into a decision. */
final class CallRecording {
  /**
   * Where the decision goes.
   *
   * @param decisions is also told whether the questions are names from the code, and no map's keys
   * @param failures is told why there is none, and by what cause
   * @param strict whether the other two may throw, which the caller then has to see
   * @param masked whether some fields are hidden, which an exception's message may quote
   * @param watched the types of the recorder's collaborators, by their names
   */
  record Sink(
      BiConsumer<Response, Boolean> decisions,
      BiConsumer<String, @Nullable Throwable> failures,
      boolean strict,
      boolean masked,
      Map<String, String> watched) {}

  private final Sink sink;
  private final Binder binder;
  private final String system;
  private final RecordedMethod method;
  private final ZonedDateTime time;
  private final long startNanos = System.nanoTime();
  private final Object state;
  private final CallLog calls;
  private @Nullable ArgumentSnapshot arguments;

  /** The state before the call; null if it cannot be recorded, which the sink has been told. */
  private final @Nullable JsonNode input;

  /** Captures the state. The caller is the application's class that wants the call recorded. */
  CallRecording(
      Sink sink, Binder binder, String system, Class<?> caller, Clock clock, Object state) {
    this.sink = sink;
    this.binder = binder;
    this.system = system;
    this.method = RecordedMethod.of(system, caller);
    this.state = state;
    this.calls = new CallLog(binder, method.project());
    this.time = ZonedDateTime.ofInstant(clock.instant(), clock.getZone());
    JsonNode json = describing(state, () -> capture(state));
    this.input = json != null && json.isObject() ? json : null;
    if (json != null && input == null) {
      String advice = "pass the arguments by name, as in Map.of(\"amount\", amount)";
      sink.failures()
          .accept("the state of " + system + " is no map, record or bean; " + advice, null);
    }
  }

  private JsonNode capture(Object state) {
    JsonNode json = method.write(state, binder, calls.inputs());
    arguments = new ArgumentSnapshot(state, binder, calls.lazyLoads());
    return json;
  }

  /** Returns the call's result or, where that comes later, what stands in for it meanwhile. */
  @SuppressWarnings({
    "unchecked",
    "try"
  }) // a stand-in is of the result's own class, or a Mono or Flux for one
  <T extends @Nullable Object, E extends Exception> T run(Recorder.TimedCall<T, E> call) throws E {
    T result;
    try (CurrentCalls.Scope recorded = calls.begin(state)) {
      result = call.decide(Clock.fixed(time.toInstant(), time.getZone()));
    } catch (Exception | Error e) {
      threw(e);
      throw e;
    }
    if (result instanceof CompletionStage<?> stage) {
      return (T) watched(stage);
    }
    Object watched =
        result != null && isReactors(result.getClass())
            ? ReactorRecording.watched(result, this)
            : null;
    if (watched != null) {
      return (T) watched;
    }
    returned(result);
    return result;
  }

  private static boolean isReactors(Class<?> type) {
    return MethodAnswers.isPublisher(type)
        && Types.extendsNamed(type, "reactor.core.CorePublisher");
  }

  /** Only a strict recorder needs the caller to wait for the record, on a second stage. */
  private CompletionStage<?> watched(CompletionStage<?> stage) {
    CompletionStage<?> recorded =
        stage.whenComplete(
            (value, thrown) -> {
              if (thrown == null) {
                returned(value);
              } else if (!(thrown instanceof CancellationException)) {
                threw(
                    thrown instanceof CompletionException
                        ? requireNonNullElse(thrown.getCause(), thrown)
                        : thrown);
              }
            });
    if (!sink.strict()) {
      return stage;
    }
    if (!stage.getClass().isInstance(recorded) && !Types.isPlatform(stage.getClass())) {
      fail("a strict recorder cannot hold back a " + stage.getClass().getName());
    }
    if (stage instanceof Future<?> work) {
      recorded.whenComplete(
          (value, thrown) -> {
            if (thrown instanceof CancellationException) {
              work.cancel(true);
            }
          });
    }
    return recorded;
  }

  void returned(@Nullable Object result) {
    Object value = Optionals.unwrap(result);
    if (value != null && OpaqueValues.isOpaque(value.getClass())) {
      fail("reading it would use it up, or wait for it");
    } else {
      JsonNode json = input == null ? null : describing(value, () -> write(value, method.result()));
      if (json != null) {
        boolean named = !(value instanceof Map) && MapNode.mapKeysOf(json).isEmpty();
        save(value, named, () -> MethodAnswers.answers(method.question(), value, json));
      }
    }
  }

  void threw(Throwable thrown) {
    try {
      save(
          thrown,
          true,
          () -> {
            ObjectNode properties = MethodAnswers.propertiesOf(thrown, method.project(), binder);
            ObjectNode answers = MethodAnswers.thrown(thrown);
            return properties.isEmpty()
                ? answers
                : answers.set(MethodAnswers.EXCEPTION, properties);
          });
    } catch (StoreException unsaved) {
      unsaved.addSuppressed(sink.masked() ? RedactedException.of(thrown) : thrown);
      throw unsaved;
    }
  }

  /** Describes one element of a result that comes in pieces; null if it cannot be. */
  @Nullable JsonNode element(Object value) {
    JavaType list = method.result();
    return describing(value, () -> write(value, list == null ? null : Types.contentOf(list)));
  }

  private JsonNode write(@Nullable Object result, @Nullable JavaType declared) {
    return binder.write(result, declared, Binder.Use.LIVE_RESULT);
  }

  private void save(@Nullable Object outcome, boolean named, Supplier<ObjectNode> ending) {
    JsonNode before = input;
    ObjectNode answers = before == null ? null : describing(outcome, () -> withChanges(ending));
    if (before != null && answers != null) {
      calls.finish(
          before, sink.strict(), log -> sink.decisions().accept(decision(log, answers), named));
    }
  }

  private ObjectNode withChanges(Supplier<ObjectNode> ending) {
    JsonNode changes;
    synchronized (calls) { // it shares the log's lazy loads, of which a task may be making more
      changes = requireNonNull(arguments).changes();
    }
    ObjectNode answers = ending.get();
    if (changes != null) {
      answers.set(MethodAnswers.ARGUMENTS, changes);
    }
    calls.addChangesTo(answers);
    return answers;
  }

  private Response decision(LoggedCalls log, ObjectNode answers) {
    Response decision =
        Response.of(system, time, PlainJson.map(log.state()), PlainJson.map(answers));
    long took = NANOSECONDS.toMillis(System.nanoTime() - startNanos) + 1;
    return log.notedIn(
        CallNotes.live(decision, method.result() != null).noted(CallNotes.TOOK_MILLIS, took),
        sink.watched());
  }

  /** Runs the application's getters, of whose failures the caller must notice nothing. */
  private <T> @Nullable T describing(@Nullable Object value, Supplier<T> description) {
    try {
      return calls.describing(description);
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      String what = value == null ? "a value" : "a " + value.getClass().getName();
      String why =
          " has no JSON form, or none within the limit of 200 levels; in a test, Response.of says why";
      sink.failures().accept(what + " in a decision of " + system + why, RedactedException.of(e));
      return null;
    }
  }

  /** Tells the sink why the result is not recorded. */
  void fail(String why) {
    sink.failures().accept("the result of " + system + " cannot be recorded: " + why, null);
  }
}
