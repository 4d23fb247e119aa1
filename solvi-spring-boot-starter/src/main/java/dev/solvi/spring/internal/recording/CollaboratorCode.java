package dev.solvi.spring.internal.recording;

import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.UnseenCode;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SpringCode;
import dev.solvi.spring.internal.beans.SpringCode.Kind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;

/** Says which of the project's code stands behind each method of a collaborator. */
record CollaboratorCode(ProjectPackages project, SpringCode code) {
  /** Reads what all methods share at once, so that no request waits for it. */
  Collaborator behind(Collaborator collaborator, Object bean) {
    Class<?> type = collaborator.type();
    Class<?> target = AopProxyUtils.ultimateTargetClass(bean);
    Class<?> own =
        AdviceChain.targetOf(bean).getClass().isHidden()
            ? AdviceChain.targetOf(bean).getClass()
            : target;
    var shared = new ArrayList<UnseenCode>();
    if (project.has(own) && !own.isInterface()) {
      shared.add(code.ofClass(own));
    }
    if (type.isInterface()
        && (shared.isEmpty() || CollaboratorBeans.isRepository(type))
        && project.has(type)) {
      shared.add(code.of(Kind.BEHIND, type.getName()));
    }
    if (!CollaboratorBeans.isRepository(type)) {
      return collaborator.running(method -> shared);
    }
    Class<?> entity = entityOf(type);
    shared.add(code.of(Kind.PERSISTENCE));
    UnseenCode.ofEntity(entity).ifPresent(shared::add);
    return collaborator.running(
        method -> {
          var all = new ArrayList<>(shared);
          if (project.has(method.getDeclaringClass())) {
            all.add(code.of(Kind.QUERY, queryName(entity, method)));
          }
          return all;
        });
  }

  private static Class<?> entityOf(Class<?> repository) {
    Class<?> marker =
        ClassUtils.resolveClassName(CollaboratorBeans.REPOSITORY, repository.getClassLoader());
    return ResolvableType.forClass(repository).as(marker).getGeneric(0).toClass();
  }

  /** Returns the name under which Spring Data looks for a method's query. */
  private static String queryName(Class<?> entity, Method method) {
    return MergedAnnotations.from(method).stream()
        .filter(each -> each.getType().getSimpleName().endsWith("Query"))
        .flatMap(each -> each.getValue("name", String.class).stream())
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse(entity.getSimpleName() + "." + method.getName());
  }
}
