package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.Synchronizations;
import java.util.List;
import java.util.Set;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Strips a bean of the advice that lies outside its decisions, as production records them. */
record DecidingBean(
    ConfigurableListableBeanFactory beans, ProjectPackages project, Synchronizations later) {
  private static final List<String> TRANSACTION_AWARE =
      List.of(
          "org.springframework.transaction.interceptor.TransactionAspectSupport",
          "org.springframework.transaction.support.TransactionSynchronizationManager");

  /**
   * Returns the plain object if it can, since explanations and the solver read its code.
   *
   * @param used the names of the classes that the beans may use
   */
  Object of(Object bean, Set<String> used) {
    if (!(bean instanceof Advised proxy)) {
      return bean;
    }
    Object target = AdviceChain.targetOf(bean);
    List<Advisor> advisors = List.of(proxy.getAdvisors());
    int start = AdviceChain.startOfDecision(proxy, project, beans);
    int transaction =
        AdviceChain.indexOf(proxy, each -> AdviceChain.is(each, AdviceChain.TRANSACTIONS));
    boolean surrounded =
        transaction >= 0
            && transaction < start
            && TRANSACTION_AWARE.stream().anyMatch(used::contains);
    if (start == advisors.size() && !surrounded) {
      return target;
    }
    var receiver = new ProxyFactory(target);
    receiver.setProxyTargetClass(AopUtils.isCglibProxy(bean));
    receiver.setExposeProxy(proxy.isExposeProxy());
    receiver.addAdvisor(ExposeInvocationInterceptor.ADVISOR);
    if (surrounded) {
      BuildTransactions.surround(receiver, advisors.get(transaction), later);
    }
    receiver.addAdvisors(advisors.subList(start, advisors.size()));
    return AdviceChain.withFieldsOf(target, receiver.getProxy(beans.getBeanClassLoader()));
  }
}
