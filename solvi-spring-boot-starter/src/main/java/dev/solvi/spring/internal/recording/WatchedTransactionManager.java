package dev.solvi.spring.internal.recording;

import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.beans.TransactionAttributes;
import dev.solvi.spring.internal.beans.TransactionEnds;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.CallbackPreferringPlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Tells the running decision when a transaction ends. The manager's bean stays as it is, since its
 * methods are final: this stands between it and the project's annotations, templates and fields.
 */
record WatchedTransactionManager(PlatformTransactionManager real, Synchronizations later)
    implements PlatformTransactionManager {

  /** Returns what a field that holds a manager or a template is to hold. */
  static Object inField(Object value, Synchronizations later) {
    if (value instanceof TransactionTemplate template && template.getTransactionManager() != null) {
      template.setTransactionManager(
          (PlatformTransactionManager) around(template.getTransactionManager(), later));
    }
    return around(value, later);
  }

  /** Has the advice of {@code @Transactional} find each manager watched. */
  static void inAdvice(
      Advice advice, ConfigurableListableBeanFactory beans, Synchronizations later) {
    var transactions = (TransactionInterceptor) advice;
    TransactionManager fixed = transactions.getTransactionManager();
    if (fixed != null) {
      transactions.setTransactionManager((TransactionManager) around(fixed, later));
    }
    var view = new ProxyFactory();
    view.setTarget(beans);
    view.addInterface(ConfigurableListableBeanFactory.class);
    view.addAdvice(
        (MethodInterceptor)
            call -> {
              Object found = call.proceed();
              return found == null ? null : around(found, later);
            });
    transactions.setBeanFactory((BeanFactory) view.getProxy());
  }

  private static Object around(Object value, Synchronizations later) {
    return value instanceof PlatformTransactionManager manager
            && !(value instanceof WatchedTransactionManager)
            && !(value instanceof CallbackPreferringPlatformTransactionManager)
        ? new WatchedTransactionManager(manager, later)
        : value;
  }

  @Override
  public TransactionStatus getTransaction(@Nullable TransactionDefinition definition) {
    TransactionStatus status = real.getTransaction(definition);
    TransactionMarks.begin(TransactionAttributes.termsOf(definition));
    return status;
  }

  @Override
  public void commit(TransactionStatus status) {
    beforeTheEnd(status);
    TransactionEnds.commit(status, () -> real.commit(status));
  }

  @Override
  public void rollback(TransactionStatus status) {
    beforeTheEnd(status);
    TransactionEnds.rollback(() -> real.rollback(status));
  }

  private void beforeTheEnd(TransactionStatus status) {
    if (status.isNewTransaction() && CurrentCalls.handler() != null) {
      later.note();
    }
  }
}
