package dev.solvi.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.ReplayedObjects.Source;
import dev.solvi.engine.internal.calls.UnansweredCall.Wanted;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.FilledArguments;
import dev.solvi.internal.calls.IfUnanswered;
import dev.solvi.internal.calls.ObjectTracker;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.calls.TrackedObject;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the answer to each call of one decision: in its record, else in what is given, else for a
 * write by what any such write does. Where there is none, it stops the decision. Not thread-safe.
 */
final class CallAnswerer {
  /**
   * One call.
   *
   * @param result the type of what it gives
   * @param givenBack what it would give if it is a save
   * @param elsewhere whether production would have made it on another thread than the decision's
   */
  record Call(
      WatchedMethod method,
      JavaType result,
      List<@Nullable Object> values,
      @Nullable Object givenBack,
      ObjectTracker.Arguments arguments,
      CallEffect effect,
      boolean elsewhere) {}

  /** What a collaborator returns or throws, at once or through its future. */
  private record Answer(@Nullable Object value, @Nullable Throwable thrown, boolean later) {
    static final Answer NOTHING = new Answer(null, null, true);
  }

  private final ReplaySetup setup;
  private final RunningDecision decision;
  private final RecordedCalls recorded;
  private final GivenAnswers given;
  private final ReplayedObjects objects;
  private final SavedObjects saved;
  private final UnaryOperator<UnansweredCall> stop;

  CallAnswerer(
      ReplaySetup setup,
      RunningDecision decision,
      RecordedCalls recorded,
      ReplayedObjects objects,
      UnaryOperator<UnansweredCall> stop) {
    this.setup = setup;
    this.decision = decision;
    this.recorded = recorded;
    this.given = new GivenAnswers(decision.query().given());
    this.objects = objects;
    this.saved = new SavedObjects(objects);
    this.stop = stop;
  }

  /** Whether the record or the case has any call of this name. */
  boolean knows(WatchedMethod method) {
    return recorded.anyOf(method) != null || given.hasAnyFor(method.name());
  }

  @Nullable Object answer(Call call) throws Throwable {
    Answer answer = find(call);
    Class<?> returned = call.method.method().getReturnType();
    if (isAFuture(call.method) && answer.later) {
      return answer.thrown == null
          ? CompletableFuture.completedFuture(call.method.inItsOptional(answer.value))
          : CompletableFuture.failedFuture(answer.thrown);
    } else if (answer.thrown != null) {
      throw answer.thrown;
    }
    return Optionals.wrap(answer.value, returned);
  }

  private static boolean isAFuture(WatchedMethod method) {
    Class<?> returned = method.method().getReturnType();
    return returned != Object.class && returned.isAssignableFrom(CompletableFuture.class);
  }

  private Answer find(Call call) {
    WatchedMethod method = call.method;
    RecordedCall exact = recorded.take(method, call.arguments.json(), call.effect);
    String obstacle = exact == null ? null : obstacleIn(exact, call);
    if (exact != null && obstacle == null) {
      try {
        recorded.noteChangesBefore(exact, method);
        return fromTheRecord(call, exact, exact.result());
      } catch (RuntimeException e) { // the code must not catch it, and go on with a fallback
        obstacle = CallAdvice.unfit(method);
      }
    }
    JsonNode supplied = given.next(method.name(), call.arguments.json());
    if (supplied != null) {
      return fromWhatIsGiven(call, supplied);
    }
    Answer anyway = obstacle == null ? withoutAMatch(call) : null;
    if (anyway != null) {
      return anyway;
    }
    throw stop.apply(
        new UnansweredCall(
            obstacle != null ? obstacle : whyNoMatch(call),
            new Wanted(method.name(), call.result)));
  }

  private @Nullable String obstacleIn(RecordedCall match, Call call) {
    WatchedMethod method = call.method;
    if (!match.declaration().equals(method.declaration())) {
      return CallAdvice.redeclared(method);
    } else if (match.unrecorded() != null && !isDoneWithoutAResult(call)) {
      return CallAdvice.unrecorded(method);
    } else if (OpaqueValues.isPlaceholder(match.result()) && !isDoneWithoutAResult(call)) {
      return "%s gave a %s, which cannot be recorded; watch the class that makes this call"
          .formatted(method, match.result().path(ReservedKeys.OPAQUE).asText());
    }
    return Json.texts(match.json().path(RecordedCall.LEFT_OUT)).stream()
            .anyMatch(key -> key.equals(RecordedCall.ANY_KEY) || setup.code().mayReadKey(key))
        ? CallAdvice.leftOut(method)
        : null;
  }

  /** Whether it is enough for the caller that the call has been made, as for a message sent. */
  private static boolean isDoneWithoutAResult(Call call) {
    return (call.effect == CallEffect.WRITE || call.effect == CallEffect.NONE)
        && (call.method.givesNothing() || isAFuture(call.method));
  }

  private Answer fromTheRecord(Call call, RecordedCall match, JsonNode result) {
    return objects.from(
        Source.RECORD,
        () -> {
          bindArguments(match, call.arguments);
          objects.apply(match.sets());
          FilledArguments.restore(match.sets(), call.method, call.values.toArray(), objects::read);
          JsonNode exception = match.exception();
          if (exception != null) {
            return new Answer(null, exceptionOf(exception), match.endedLater());
          }
          return result.isMissingNode() || OpaqueValues.isPlaceholder(result)
              ? Answer.NOTHING
              : new Answer(valueOf(result, call), null, true);
        });
  }

  /** Takes the objects that the code passes for those that it passed then. */
  private void bindArguments(RecordedCall match, ObjectTracker.Arguments arguments) {
    if (match.arguments().findValue(ReservedKeys.ID) == null) {
      return;
    }
    var byNode = new IdentityHashMap<JsonNode, TrackedObject>();
    arguments.passed().forEach(tracked -> byNode.put(tracked.json(), tracked));
    new ArgumentMatcher((then, now) -> false)
        .pair(
            match.arguments(),
            arguments.json(),
            (then, now) -> {
              TrackedObject tracked = byNode.get(now);
              if (tracked != null && then.has(ReservedKeys.ID)) {
                objects.bind(then.get(ReservedKeys.ID).asInt(), tracked);
              }
            });
  }

  private Answer fromWhatIsGiven(Call call, JsonNode answer) {
    JsonNode exception = GivenAnswers.exceptionIn(answer);
    try {
      if (ReservedKeys.isOnly(GivenAnswers.CALL, answer)) {
        return asRecorded(call, new RecordedCall(answer.get(GivenAnswers.CALL)));
      }
      return objects.from(
          Source.GIVEN,
          () ->
              exception != null
                  ? new Answer(null, exceptionOf(exception), true)
                  : call.method.givesNothing()
                      ? Answer.NOTHING
                      : new Answer(valueOf(answer, call), null, true));
    } catch (RuntimeException e) {
      throw objects.lacking(
          "the answer that is given for "
              + call.method.name()
              + GivenAnswers.UNFIT
              + e.getMessage());
    }
  }

  /** A save with other arguments gives those back, with what the recorded one generated. */
  private Answer asRecorded(Call call, RecordedCall like) {
    if (call.givenBack == null
        || like.exception() != null
        || ArgumentMatcher.agree(like.arguments(), call.arguments.json(), decision.fresh())) {
      return fromTheRecord(call, like, like.result());
    }
    Answer answer = likeTheRecorded(call, like);
    return answer != null ? answer : requireNonNull(asAnyWrite(call));
  }

  private @Nullable Object valueOf(JsonNode json, Call call) {
    JavaType type = call.result;
    Object value = json.isNull() && !type.isPrimitive() ? null : objects.read(json, type);
    if (value != null && !Types.boxed(type.getRawClass()).isInstance(value)) {
      throw new BindException("it is no " + Types.name(type));
    }
    return value;
  }

  private Throwable exceptionOf(JsonNode json) {
    return RecordedException.read(json, setup.loader(), setup.values(), objects);
  }

  /** Answers a write or a log line that is not as it was; null if that would be a guess. */
  private @Nullable Answer withoutAMatch(Call call) {
    if (call.effect != CallEffect.WRITE && call.effect != CallEffect.NONE) {
      return null;
    }
    if (call.effect == CallEffect.WRITE && !decision.query().isLive() && codeIn(call) != null) {
      return null; // only a diff goes on to compare it, and to say so
    }
    RecordedCall other = recorded.takeNext(call.method);
    if (other == null && call.effect == CallEffect.WRITE && isUnrecordedElsewhere(call)) {
      return null;
    }
    try {
      Answer answer =
          other == null || other.exception() != null || obstacleIn(other, call) != null
              ? null
              : likeTheRecorded(call, other);
      return answer != null ? answer : asAnyWrite(call);
    } catch (RuntimeException e) {
      return asAnyWrite(call);
    }
  }

  /** Returns the type of a task or a callback that it passes, and that nothing would run. */
  private static @Nullable String codeIn(Call call) {
    for (int i = 0; i < call.values.size(); i++) {
      Object value = call.values.get(i);
      JavaType declared = call.method.parameters().get(i);
      if (value != null && OpaqueValues.isCode(value.getClass(), declared)) {
        return declared.getRawClass().getSimpleName();
      }
    }
    return null;
  }

  private boolean isUnrecordedElsewhere(Call call) {
    return call.elsewhere && decision.query().isLive() && recorded.anyOf(call.method) == null;
  }

  private @Nullable Answer likeTheRecorded(Call call, RecordedCall other) {
    JsonNode result = other.result();
    if (call.givenBack == null) {
      return fromTheRecord(call, other, result);
    } else if ((result.isArray() ? result.path(0) : result).has(ReservedKeys.SAME)) {
      fromTheRecord(call, other, result.path(ReservedKeys.VALUE));
      return null; // it gave back the very objects
    }
    JsonNode copy =
        SavedObjects.asACopyOf(call.arguments.json().get(0), other.arguments().path(0), result);
    return fromTheRecord(call, other, copy);
  }

  private @Nullable Answer asAnyWrite(Call call) {
    Object back = call.givenBack;
    if (back == null && !isDoneWithoutAResult(call)) {
      return null;
    }
    saved.generateIds(call.arguments.passed());
    return new Answer(back, null, true);
  }

  private String whyNoMatch(Call call) {
    WatchedMethod method = call.method;
    JsonNode opaque = call.arguments.json().findValue(ReservedKeys.OPAQUE);
    RecordedCall like = recorded.anyOf(method);
    IfUnanswered worded = method.method().getAnnotation(IfUnanswered.class);
    String code = codeIn(call);
    if (code != null && call.effect == CallEffect.WRITE && !decision.query().isLive()) {
      return CallAdvice.codeNotRun(method, code);
    } else if (decision.query().recorded() == null) {
      return CallAdvice.notGiven(method, given.hasAnyFor(method.name()));
    } else if (worded != null) {
      return worded.value().formatted(method.collaborator().name());
    } else if (like == null) {
      return isUnrecordedElsewhere(call)
          ? CallAdvice.onAnotherThread(method)
          : CallAdvice.notRecorded(method);
    } else if (like.arguments().isMissingNode()) {
      return CallAdvice.unrecorded(method);
    } else if (opaque != null) {
      return CallAdvice.opaqueArgument(method, opaque.asText());
    }
    return recorded.hasMade(method, call.arguments.json())
        ? CallAdvice.moreOften(method)
        : CallAdvice.otherArguments(method);
  }
}
