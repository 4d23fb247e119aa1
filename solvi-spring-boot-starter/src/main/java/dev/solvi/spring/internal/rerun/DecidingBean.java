package dev.solvi.spring.internal.rerun;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.ProjectPackages;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Strips a bean of the advice that lies outside its decisions, as production records them. */
record DecidingBean(ConfigurableListableBeanFactory beans, ProjectPackages project) {
  private static final List<String> TRANSACTION_AWARE =
      List.of("TransactionAspectSupport", "TransactionSynchronizationManager");

  /** Returns the plain object if it can, since explanations and the solver read its code. */
  Object of(Object bean) {
    if (!(bean instanceof Advised proxy)) {
      return bean;
    }
    Object target = AdviceChain.targetOf(bean);
    List<Advisor> advisors = List.of(proxy.getAdvisors());
    int start = AdviceChain.startOfDecision(proxy, project, beans);
    int transaction =
        AdviceChain.indexOf(proxy, each -> AdviceChain.is(each, AdviceChain.TRANSACTIONS));
    boolean surrounded = transaction >= 0 && transaction < start && anyBeanSeesTransactions();
    if (start == advisors.size() && !surrounded) {
      return target;
    }
    var receiver = new ProxyFactory(target);
    receiver.setProxyTargetClass(AopUtils.isCglibProxy(bean));
    receiver.setExposeProxy(proxy.isExposeProxy());
    receiver.addAdvisor(ExposeInvocationInterceptor.ADVISOR);
    if (surrounded) {
      BuildTransactions.surround(receiver, advisors.get(transaction));
    }
    receiver.addAdvisors(advisors.subList(start, advisors.size()));
    return AdviceChain.withFieldsOf(target, receiver.getProxy(beans.getBeanClassLoader()));
  }

  private boolean anyBeanSeesTransactions() {
    return Stream.of(beans.getSingletonNames())
        .map(beans::getSingleton)
        .filter(Objects::nonNull)
        .flatMap(
            bean ->
                Stream.<Class<?>>iterate(
                    ClassUtils.getUserClass(bean), Objects::nonNull, Class::getSuperclass))
        .filter(project::has)
        .anyMatch(DecidingBean::seesTransactions);
  }

  private static boolean seesTransactions(Class<?> type) {
    try (InputStream file = type.getResourceAsStream(ClassUtils.getClassFileName(type))) {
      String code = file == null ? "" : new String(file.readAllBytes(), ISO_8859_1);
      return TRANSACTION_AWARE.stream().anyMatch(code::contains);
    } catch (IOException e) {
      return true;
    }
  }
}
