package dev.solvi.spring.internal.recording;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.internal.calls.UnseenCode;
import dev.solvi.spring.internal.beans.RecordedName;
import dev.solvi.spring.internal.beans.SpringCode;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.beans.TransactionEnds;
import dev.solvi.store.Recorder;
import java.lang.reflect.Method;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.StaticMethodMatcherPointcut;
import org.springframework.util.ClassUtils;

/** Records each call of one method as a decision. */
final class DecisionAdvice extends StaticMethodMatcherPointcut implements MethodInterceptor {
  private static final boolean HAS_TRANSACTIONS =
      ClassUtils.isPresent(
          "org.springframework.transaction.TransactionStatus",
          DecisionAdvice.class.getClassLoader());

  private final String system;
  private final Method method;
  private final Supplier<Recorder> recorder;
  private final Supplier<Clock> clock;
  private final Synchronizations later;
  private final SpringCode code;
  private final List<UnseenCode> formats;

  /** Null if the application has no transactions. */
  private final @Nullable DeclaredTransaction transaction;

  /** The positions of the parameters other than clocks, by name. */
  private final Map<String, Integer> inputs = new LinkedHashMap<>();

  /** The position of a lone record, bean or map, which is the state itself; else -1. */
  private final int lone;

  /** The method is the bean's own implementation of one of the name's overloads. */
  DecisionAdvice(
      RecordedName name,
      Method method,
      @Nullable DeclaredTransaction transaction,
      Supplier<Recorder> recorder,
      Supplier<Clock> clock,
      Synchronizations later,
      SpringCode code) {
    this.code = code;
    this.formats = code.ofTheResult(method);
    this.transaction = transaction;
    this.later = later;
    this.system = name.system();
    this.method = method;
    this.recorder = recorder;
    this.clock = clock;
    List<String> names =
        DeclaredParameters.names(method)
            .orElseThrow(
                () -> name.refusal("its parameters have no names; " + DeclaredParameters.ADVICE));
    for (int i = 0; i < names.size(); i++) {
      JsonProperty renamed = method.getParameters()[i].getAnnotation(JsonProperty.class);
      if (method.getParameterTypes()[i] != Clock.class) {
        inputs.put(
            renamed == null || renamed.value().isEmpty() ? names.get(i) : renamed.value(), i);
      }
    }
    int only = inputs.size() == 1 ? inputs.values().iterator().next() : -1;
    this.lone =
        only >= 0
                && BeanProperties.hasMembers(
                    Types.of(method.getGenericParameterTypes()[only], method, name.owner()))
            ? only
            : -1;
  }

  Advisor advisor() {
    return new DefaultPointcutAdvisor(this, this);
  }

  @Override
  public boolean matches(Method called, Class<?> target) {
    return AopUtils.getMostSpecificMethod(called, target).equals(method);
  }

  @Override
  @SuppressWarnings("NullAway") // it does not see that a call may give null
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    later.note(); // those that are there already are its caller's
    return recorder
        .get()
        .record(system, stateOf(call.getArguments()), clock.get(), now -> decide(call));
  }

  private Object stateOf(@Nullable Object[] arguments) {
    Object whole = lone < 0 ? null : arguments[lone];
    if (whole != null) {
      return whole;
    }
    var named = new LinkedHashMap<String, @Nullable Object>();
    inputs.forEach((name, position) -> named.put(name, arguments[position]));
    return named;
  }

  /** Throws whatever the method does, although a recorder's call declares only exceptions. */
  @SuppressWarnings("unchecked")
  private <E extends Throwable> @Nullable Object decide(MethodInvocation call) throws E {
    if (transaction != null) {
      TransactionMarks.around(transaction);
    }
    Throwable failure = null;
    try {
      Object result = call.proceed();
      CurrentCalls.ranUnseen(formats);
      return result;
    } catch (Throwable thrown) {
      failure = thrown;
      CurrentCalls.ranUnseen(List.of(code.of(SpringCode.Kind.STATUS, thrown.getClass().getName())));
      throw (E) thrown;
    } finally {
      if (HAS_TRANSACTIONS) {
        later.note();
        TransactionEnds.noteRollbackOnly();
      }
      if (transaction != null && failure != null) {
        TransactionMarks.threw(transaction, failure);
      }
    }
  }
}
