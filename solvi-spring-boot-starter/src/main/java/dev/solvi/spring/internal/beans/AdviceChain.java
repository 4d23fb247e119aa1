package dev.solvi.spring.internal.beans;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.DeclaredTransaction;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.aopalliance.aop.Advice;
import org.springframework.aop.Advisor;
import org.springframework.aop.Pointcut;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.aspectj.AspectJPrecedenceInformation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Reads and extends the advice of a bean's Spring proxy. */
public final class AdviceChain {
  public static final String TRANSACTIONS =
      "org.springframework.transaction.interceptor.TransactionInterceptor";
  private static final String VALIDATION =
      "org.springframework.validation.beanvalidation.MethodValidationInterceptor";

  private AdviceChain() {}

  /** Returns the bean's own proxy if it has one, or else a new one, of its class if that can be. */
  public static Advised of(Object bean) {
    if (bean instanceof Advised advised && !advised.isFrozen()) {
      return advised;
    }
    Class<?> type = bean.getClass();
    var factory = new ProxyFactory(bean);
    factory.setProxyTargetClass(
        !ClassUtils.isLambdaClass(type) && Proxies.obstacle(type).isEmpty());
    return (Advised) withFieldsOf(bean, factory.getProxy(type.getClassLoader()));
  }

  /** Code that reads a field of the bean, which no proxy intercepts, must not find it null. */
  public static Object withFieldsOf(Object bean, Object proxy) {
    if (bean.getClass().isInstance(proxy)) {
      ReflectionUtils.doWithFields(
          bean.getClass(),
          field -> field.set(proxy, field.get(bean)),
          field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
    }
    return proxy;
  }

  /** Returns the object behind all of a bean's proxies. */
  public static Object targetOf(Object bean) {
    Object target = AopProxyUtils.getSingletonTarget(bean);
    return target == null ? bean : targetOf(target);
  }

  /**
   * Returns the place at which a decision begins. That is inside transactions, caches and retries,
   * but outside the project's aspects and validation, which can change its answer.
   */
  public static int startOfDecision(Advised proxy, ProjectPackages project, BeanFactory beans) {
    int first = indexOf(proxy, advisor -> isLogic(advisor, project, beans));
    return first < 0 ? proxy.getAdvisors().length : first;
  }

  /** Returns the transaction that is around the decisions of each of a bean's methods. */
  public static Function<Method, DeclaredTransaction> transactionsAround(
      Object bean, ProjectPackages project, BeanFactory beans) {
    if (bean instanceof Advised proxy) {
      int place = indexOf(proxy, each -> is(each, TRANSACTIONS));
      if (place >= 0 && place < startOfDecision(proxy, project, beans)) {
        Advisor advisor = proxy.getAdvisors()[place];
        return method -> TransactionAttributes.of(advisor, method, targetOf(bean).getClass());
      }
    }
    return method -> DeclaredTransaction.NONE;
  }

  private static boolean isLogic(Advisor advisor, ProjectPackages project, BeanFactory beans) {
    if (advisor instanceof AspectJPrecedenceInformation aspectj) {
      String aspect = aspectj.getAspectName();
      Class<?> type = beans.containsBean(aspect) ? beans.getType(aspect) : null;
      return type != null && project.has(type);
    }
    return is(advisor, VALIDATION) || project.has(advisor.getAdvice().getClass());
  }

  /** Whether an advisor's advice is of a class, which need not be on the class path. */
  public static boolean is(Advisor advisor, String adviceClass) {
    return Types.extendsNamed(advisor.getAdvice().getClass(), adviceClass);
  }

  public static int indexOf(Advised proxy, Predicate<Advisor> test) {
    List<Advisor> advisors = List.of(proxy.getAdvisors());
    return IntStream.range(0, advisors.size())
        .filter(i -> test.test(advisors.get(i)))
        .findFirst()
        .orElse(-1);
  }

  /** Returns an advisor that applies some advice wherever another applies its own. */
  public static Advisor beside(Advisor other, Advice advice) {
    return new DefaultPointcutAdvisor(
        other instanceof PointcutAdvisor narrow ? narrow.getPointcut() : Pointcut.TRUE, advice);
  }
}
