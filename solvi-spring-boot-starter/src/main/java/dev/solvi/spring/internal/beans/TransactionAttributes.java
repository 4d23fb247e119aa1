package dev.solvi.spring.internal.beans;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.TransactionTerms;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;

/** Reads what {@code @Transactional} or a template asks for. A name and a timeout do not count. */
public final class TransactionAttributes {
  private TransactionAttributes() {}

  public static TransactionTerms termsOf(@Nullable TransactionDefinition definition) {
    TransactionDefinition asked =
        requireNonNullElse(definition, TransactionDefinition.withDefaults());
    String propagation = "";
    for (Propagation each : Propagation.values()) {
      propagation = each.value() == asked.getPropagationBehavior() ? each.name() : propagation;
    }
    return new TransactionTerms(
        propagation,
        asked.isReadOnly(),
        asked.getIsolationLevel(),
        asked instanceof TransactionAttribute declared
            ? requireNonNullElse(declared.getQualifier(), "")
            : "");
  }

  static DeclaredTransaction of(Advisor transactional, Method method, Class<?> target) {
    TransactionAttributeSource source =
        ((TransactionInterceptor) transactional.getAdvice()).getTransactionAttributeSource();
    TransactionAttribute declared =
        source == null ? null : source.getTransactionAttribute(method, target);
    return declared == null
        ? DeclaredTransaction.NONE
        : new DeclaredTransaction(termsOf(declared), declared::rollbackOn);
  }
}
