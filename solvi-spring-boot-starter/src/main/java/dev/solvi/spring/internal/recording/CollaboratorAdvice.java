package dev.solvi.spring.internal.recording;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SolviSetupException;
import dev.solvi.spring.internal.beans.Synchronizations;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/** Sends the calls of a collaborator by way of the running decision, outside all its own advice. */
final class CollaboratorAdvice implements MethodInterceptor {
  private final Collaborator collaborator;
  private final ProjectPackages project;
  private final Synchronizations later;
  private final Map<Method, WatchedMethod> methods = new ConcurrentHashMap<>();

  /** Whether a framework implements the interface, whose default methods are then its only code. */
  private final boolean generated;

  /** Whether that framework would run a default method on a proxy which has no advice of ours. */
  private final boolean foreignProxy;

  private CollaboratorAdvice(
      Collaborator collaborator, ProjectPackages project, Synchronizations later, Object bean) {
    this.later = later;
    this.collaborator = collaborator;
    this.project = project;
    this.generated = Proxy.isProxyClass(bean.getClass()) && collaborator.type().isInterface();
    this.foreignProxy =
        Proxy.isProxyClass(AdviceChain.targetOf(bean).getClass())
            && !(AdviceChain.targetOf(bean) instanceof Advised);
  }

  /** Returns the bean, now watched, or a proxy of it. */
  static Object watch(
      Object bean, Collaborator collaborator, ProjectPackages project, Synchronizations later) {
    Proxies.obstacle(collaborator.type())
        .ifPresent(
            why -> {
              throw new SolviSetupException(
                  "solvi.watch cannot watch %s, as %s; list an interface of it, or the bean that calls it"
                      .formatted(collaborator.name(), why));
            });
    var advice = new CollaboratorAdvice(collaborator, project, later, bean);
    Advised outer = AdviceChain.of(bean);
    // A repository under an aspect has two proxies, and runs its default methods on the inner one.
    for (Object each = outer;
        each instanceof Advised proxy && !proxy.isFrozen();
        each = AopProxyUtils.getSingletonTarget(proxy)) {
      proxy.addAdvice(0, advice);
    }
    return outer;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    Method method = call.getMethod();
    if (!CurrentCalls.mayBeListening() || ReflectionUtils.isObjectMethod(method)) {
      return call.proceed();
    } else if (generated && method.isDefault() && project.has(method.getDeclaringClass())) {
      return foreignProxy
          ? Proxies.invokeDefault(
              ((ProxyMethodInvocation) call).getProxy(), method, call.getArguments())
          : call.proceed();
    }
    return CurrentCalls.call(
        methods.computeIfAbsent(method, this::asDeclared),
        call.getArguments(),
        () -> later.besides(call::proceed));
  }

  /** A class proxy sees the implementation, and a build's stand-in only the declared type. */
  private WatchedMethod asDeclared(Method called) {
    Method declared =
        called.getDeclaringClass().isAssignableFrom(collaborator.type())
            ? called
            : ReflectionUtils.findMethod(
                collaborator.type(), called.getName(), called.getParameterTypes());
    return collaborator.method(declared == null ? called : declared);
  }
}
