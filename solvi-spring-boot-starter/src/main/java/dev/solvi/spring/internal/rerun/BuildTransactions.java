package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.beans.TransactionAttributes;
import dev.solvi.spring.internal.beans.TransactionEnds;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.annotation.AbstractTransactionManagementConfiguration;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.SimpleTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Transactions without a database, which only tell the decision how they end. What is registered to
 * run at their end is compared as a write, and does not run.
 */
final class BuildTransactions implements PlatformTransactionManager {
  /** Stands for Spring Boot's auto-configuration. */
  @Configuration(proxyBeanMethods = false)
  static class Defaults {
    @Bean
    @ConditionalOnMissingBean(TransactionManager.class)
    PlatformTransactionManager transactionManager(Synchronizations later) {
      return new BuildTransactions(true, later);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(AbstractTransactionManagementConfiguration.class)
    @EnableTransactionManagement(proxyTargetClass = true)
    static class Annotations {}
  }

  private static final class Status extends SimpleTransactionStatus {
    final boolean outermost;

    Status(boolean outermost, boolean isNew) {
      super(isNew);
      this.outermost = outermost;
    }
  }

  private final boolean insideADecision;

  private final Synchronizations later;

  private BuildTransactions(boolean insideADecision, Synchronizations later) {
    this.later = later;
    this.insideADecision = insideADecision;
  }

  /** A bean that is declared by its class, such as {@code JpaTransactionManager}, is none of it. */
  static @Nullable Object managerOf(Class<?> type, Synchronizations later) {
    return PlatformTransactionManager.class.isAssignableFrom(type)
            || type == TransactionManager.class
        ? new BuildTransactions(true, later)
        : null;
  }

  static Object template(Synchronizations later) {
    return new TransactionTemplate(new BuildTransactions(true, later));
  }

  /** Adds the transaction that is around a decision, and so ends after it. */
  static void surround(ProxyFactory receiver, Advisor transactional, Synchronizations later) {
    var outer = new TransactionInterceptor();
    outer.setTransactionManager(new BuildTransactions(false, later));
    outer.setTransactionAttributeSource(
        ((TransactionInterceptor) transactional.getAdvice()).getTransactionAttributeSource());
    receiver.addAdvisor(AdviceChain.beside(transactional, outer));
    receiver.addAdvice(
        (MethodInterceptor)
            call -> {
              try {
                return call.proceed();
              } finally {
                later.note();
                TransactionEnds.noteRollbackOnly();
              }
            });
  }

  @Override
  public TransactionStatus getTransaction(@Nullable TransactionDefinition definition) {
    if (insideADecision) {
      TransactionMarks.begin(TransactionAttributes.termsOf(definition));
    }
    boolean outermost = !TransactionSynchronizationManager.isSynchronizationActive();
    if (outermost) {
      TransactionSynchronizationManager.initSynchronization();
      TransactionSynchronizationManager.setActualTransactionActive(true);
    }
    return new Status(
        outermost,
        outermost
            || (definition != null
                && definition.getPropagationBehavior()
                    == TransactionDefinition.PROPAGATION_REQUIRES_NEW));
  }

  @Override
  public void commit(TransactionStatus status) {
    end(status);
    if (insideADecision) {
      TransactionEnds.commit(status, () -> {});
    }
  }

  @Override
  public void rollback(TransactionStatus status) {
    end(status);
    if (insideADecision) {
      TransactionEnds.rollback(() -> {});
    }
  }

  private void end(TransactionStatus status) {
    if (status.isNewTransaction()) {
      later.note();
    }
    if (status instanceof Status own && own.outermost) {
      TransactionSynchronizationManager.clear();
    }
  }
}
