package dev.solvi.spring.internal.recording;

import dev.solvi.internal.json.Names;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.RecordedName;
import dev.solvi.spring.internal.beans.SolviSetupException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Holds the names in the properties against the application's beans, at start-up. */
record RecordingCheck(
    ConfigurableListableBeanFactory beans,
    ProjectPackages project,
    CollaboratorBeans collaborators,
    List<RecordedName> recorded) {

  void run() {
    recorded.forEach(this::requireOneBean);
    recorded.forEach(this::warnOfSelfCalls);
    collaborators.listedNames().forEach(this::requireOwnBean);
    for (Class<?> type : collaborators.listedTypes()) {
      if (beansOf(type).isEmpty()) {
        throw new SolviSetupException(
            "solvi.watch names " + type.getName() + ", but no bean is of that type");
      }
    }
  }

  private void requireOneBean(RecordedName name) {
    List<String> found = beansOf(name.owner());
    if (found.isEmpty()) {
      throw name.refusal("no bean is of that type; name the method of a bean that calls it");
    } else if (found.size() > 1) {
      throw name.refusal(
          "a re-run could not tell which of the beans %s decided; name each one's own class, or the bean that calls them"
              .formatted(Names.list(found)));
    }
  }

  /** A bean behind a proxy of its interfaces is no longer found by its class. */
  private List<String> beansOf(Class<?> type) {
    return Stream.concat(
            Stream.of(beans.getBeanNamesForType(type, true, false)),
            Stream.of(beans.getBeanDefinitionNames())
                .filter(name -> project.has(collaborators.declaringClass(name)))
                .filter(
                    name ->
                        collaborators
                            .declaredType(name)
                            .filter(type::isAssignableFrom)
                            .isPresent()))
        .filter(name -> !ScopedProxyUtils.isScopedTarget(name))
        .distinct()
        .toList();
  }

  private void warnOfSelfCalls(RecordedName name) {
    List<String> callers =
        SelfCalls.callersOf(name.owner(), name.methodName()).stream()
            .filter(
                caller ->
                    recorded.stream()
                        .noneMatch(
                            other ->
                                other.owner() == name.owner() && other.methodName().equals(caller)))
            .toList();
    if (!callers.isEmpty()) {
      Recorders.LOG.warn(
          "%s is not recorded when %s calls it on the same object; add that method to solvi.record"
              .formatted(name.system(), String.join(" or ", callers)));
    }
  }

  private void requireOwnBean(String name) {
    if (!beans.containsBeanDefinition(name)) {
      String nearest = Names.nearest(name, List.of(beans.getBeanDefinitionNames()));
      throw new SolviSetupException(
          "solvi.watch names %s, which is neither a class nor a bean%s"
              .formatted(name, nearest == null ? "" : "; did you mean " + nearest + "?"));
    } else if (!project.has(collaborators.declaringClass(name))) {
      throw new SolviSetupException(
          "solvi.watch names %s, a library's bean, which a build knows only by its type; list %s"
              .formatted(
                  name, collaborators.declaredType(name).map(Class::getName).orElse("that")));
    }
  }
}
