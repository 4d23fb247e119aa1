package dev.solvi.spring.internal.rerun;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CodeDigests;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ListenerCode;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SolviSetupException;
import dev.solvi.spring.internal.rerun.ProjectBytecode.Body;
import dev.solvi.spring.internal.rerun.ProjectBytecode.Member;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.Type;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.CommandLineRunner;
import org.springframework.context.ApplicationListener;
import org.springframework.context.Lifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the beans that nothing injects, but whose start changes what a decision uses, as a rule
 * does that adds itself to a registry. A build creates those too.
 */
final class RegisteringBeans {
  private static final Pattern STARTING_ANNOTATIONS =
      Pattern.compile("PostConstruct|Autowired|Inject|Resource|Value");
  private static final Pattern STARTING_METHODS =
      Pattern.compile(
          "afterPropertiesSet|afterSingletonsInstantiated|set(ApplicationContext|BeanFactory|BeanName|Environment)");
  private static final Pattern FILLING =
      Pattern.compile("(add|put|compute|offer|push|merge|set|remove|clear).*");
  private static final Pattern CONTAINERS =
      Pattern.compile("L(java/util|org/springframework/util|com/google/common/collect)/.*");

  private final DefaultListableBeanFactory beans;
  private final ProjectPackages project;
  private final CollaboratorBeans collaborators;
  private final Substitutes substitutes;
  private final ProjectBytecode bytecode;

  /** The classes of the project's beans that have been created. */
  private List<Class<?>> created = List.of();

  /** The names of the classes that those use. */
  private Set<String> used = Set.of();

  RegisteringBeans(
      DefaultListableBeanFactory beans,
      ProjectPackages project,
      CollaboratorBeans collaborators,
      Substitutes substitutes) {
    this.beans = beans;
    this.project = project;
    this.collaborators = collaborators;
    this.substitutes = substitutes;
    this.bytecode = new ProjectBytecode(project, requireNonNull(beans.getBeanClassLoader()));
  }

  /** Returns the names of all classes that the created beans may use, those of libraries too. */
  Set<String> usedClasses() {
    created =
        Stream.of(beans.getSingletonNames())
            .filter(name -> !substitutes.isStandIn(name) && !isOnlyAPostProcessor(name))
            .flatMap(name -> Stream.ofNullable(beans.getSingleton(name)))
            .<Class<?>>map(bean -> ClassUtils.getUserClass(AdviceChain.targetOf(bean)))
            .filter(project::has)
            .toList();
    used = bytecode.usedBy(created);
    return used;
  }

  /** Spring creates each, but what it keeps matters only if a bean takes it. */
  private boolean isOnlyAPostProcessor(String name) {
    return beans.getSingleton(name) instanceof BeanPostProcessor
        && beans.getDependentBeans(name).length == 0;
  }

  /**
   * Creates them, and those that they need in turn.
   *
   * @throws SolviSetupException if one fails, or does it at a stage that a build does not reach
   */
  void create() {
    var made = new HashSet<String>();
    for (int before = -1; before < made.size(); ) {
      before = made.size();
      usedClasses();
      for (String name : candidates()) {
        if (!beans.containsSingleton(name)
            && !made.contains(name)
            && changedBy(name, atItsStart(name)) != null) {
          made.add(name);
          beans.getBean(name);
        }
      }
    }
    for (String name : candidates()) {
      String changed = changedBy(name, afterTheStart(name));
      if (changed != null) {
        throw new SolviSetupException(
            ("the bean %s changes %s as a runner, a start-up listener or a post-processor, which a build does not run;"
                    + " do that in @PostConstruct, or list one of the two in solvi.watch and record again")
                .formatted(name, changed));
      }
    }
  }

  private List<String> candidates() {
    return Stream.of(beans.getBeanDefinitionNames())
        .filter(
            name -> !substitutes.isStandIn(name) && project.has(collaborators.declaringClass(name)))
        .filter(
            name ->
                beans.getBeanDefinition(name).isSingleton()
                    && !beans.getBeanDefinition(name).isLazyInit())
        .toList();
  }

  private Class<?> typeOf(String name) {
    return collaborators.declaredType(name).orElse(Object.class);
  }

  private List<Executable> atItsStart(String name) {
    Class<?> type = typeOf(name);
    var members = new ArrayList<Executable>(List.of(type.getDeclaredConstructors()));
    String named = beans.getBeanDefinition(name).getInitMethodName();
    for (Method method : ReflectionUtils.getUniqueDeclaredMethods(type)) {
      if (STARTING_METHODS.matcher(method.getName()).matches()
          || method.getName().equals(named)
          || Stream.of(method.getAnnotations())
              .anyMatch(
                  each ->
                      STARTING_ANNOTATIONS
                          .matcher(each.annotationType().getSimpleName())
                          .matches())) {
        members.add(method);
      }
    }
    if (!isLate(type)) {
      members.addAll(makersOf(name));
    }
    return members;
  }

  private List<Method> makersOf(String name) {
    String maker = beans.getBeanDefinition(name).getFactoryMethodName();
    return maker == null
        ? List.of()
        : Stream.of(
                ClassUtils.resolveClassName(
                        collaborators.declaringClass(name), beans.getBeanClassLoader())
                    .getDeclaredMethods())
            .filter(method -> method.getName().equals(maker))
            .toList();
  }

  private List<Executable> afterTheStart(String name) {
    Class<?> type = typeOf(name);
    var members = new ArrayList<Executable>(isLate(type) ? makersOf(name) : List.of());
    for (Method method : ReflectionUtils.getUniqueDeclaredMethods(type)) {
      if ((isLate(type)
              && method
                  .getName()
                  .matches("run|start|onApplicationEvent|postProcess\\w+Initialization"))
          || (AnnotatedElementUtils.hasAnnotation(method, EventListener.class)
              && ListenerCode.annotated(method).isOfTheLifecycle())) {
        members.add(method);
      }
    }
    return members;
  }

  private static boolean isLate(Class<?> type) {
    return Stream.of(
                CommandLineRunner.class,
                ApplicationRunner.class,
                Lifecycle.class,
                BeanPostProcessor.class)
            .anyMatch(each -> each.isAssignableFrom(type))
        || (ApplicationListener.class.isAssignableFrom(type)
            && ListenerCode.of(type, null, ResolvableType.forClass(type)).isOfTheLifecycle());
  }

  /** Returns the name of a class in use whose state some members of a bean change; else null. */
  private @Nullable String changedBy(String bean, List<Executable> members) {
    Class<?> self = typeOf(bean);
    boolean inUse = beans.containsSingleton(bean) && !isOnlyAPostProcessor(bean);
    var seen = new HashSet<Member>();
    var waiting = new ArrayDeque<Member>();
    members.forEach(member -> waiting.add(memberOf(member)));
    while (!waiting.isEmpty()) {
      Member call = waiting.remove();
      for (Body body : seen.add(call) ? bodiesOf(call, self) : List.<Body>of()) {
        Predicate<Member> shared =
            field ->
                isShared(field, self, inUse)
                    && !isAFlagOfItsOwn(field, self)
                    && (field.isStatic() || !call.name().equals("<init>"));
        Optional<String> changed =
            Stream.concat(
                    body.writes().stream(), fills(body) ? containersOf(body, self) : Stream.empty())
                .filter(shared)
                .map(Member::owner)
                .findFirst();
        if (changed.isPresent()) {
          return changed.get();
        }
        waiting.addAll(body.calls());
      }
    }
    return null;
  }

  /** As a lifecycle's "running". A decision that did depend on it would show as changed. */
  private static boolean isAFlagOfItsOwn(Member field, Class<?> self) {
    return !field.isStatic()
        && field.descriptor().equals("Z")
        && Types.extendsNamed(self, field.owner());
  }

  private static boolean fills(Body body) {
    return body.calls().stream()
        .anyMatch(
            call ->
                CONTAINERS.matcher("L" + call.owner().replace('.', '/')).matches()
                    && FILLING.matcher(call.name()).matches());
  }

  /** Returns the collections that a method takes from fields, itself or by a getter. */
  private Stream<Member> containersOf(Body body, Class<?> self) {
    Stream<Body> getters =
        body.calls().stream()
            .filter(
                call ->
                    CONTAINERS
                        .matcher(Type.getReturnType(call.descriptor()).getDescriptor())
                        .matches())
            .flatMap(call -> bodiesOf(call, self).stream())
            .filter(getter -> getter.calls().isEmpty());
    return Stream.concat(Stream.of(body), getters)
        .flatMap(each -> each.reads().stream())
        .filter(field -> CONTAINERS.matcher(field.descriptor()).matches());
  }

  /** Whether a field is a static one of a class in use, or belongs to a bean in use. */
  private boolean isShared(Member field, Class<?> self, boolean selfInUse) {
    if (field.isStatic()) {
      return project.has(field.owner()) && used.contains(field.owner());
    }
    return (selfInUse || !Types.extendsNamed(self, field.owner()))
        && created.stream().anyMatch(type -> Types.extendsNamed(type, field.owner()));
  }

  /** A call may land in the class that it names, in the bean itself, or in any bean in use. */
  private List<Body> bodiesOf(Member call, Class<?> self) {
    var receivers = new ArrayList<Class<?>>(created);
    receivers.add(self);
    Stream<String> inheriting =
        call.name().equals("<init>") || !project.has(call.owner())
            ? Stream.empty()
            : receivers.stream()
                .filter(type -> Types.extendsNamed(type, call.owner()))
                .flatMap(type -> CodeDigests.hierarchyOf(type).stream())
                .map(Class::getName);
    return Stream.concat(Stream.of(call.owner()), inheriting)
        .distinct()
        .flatMap(type -> Stream.ofNullable(bytecode.bodyOf(type, call.name(), call.descriptor())))
        .toList();
  }

  private static Member memberOf(Executable member) {
    return member instanceof Method method
        ? new Member(
            method.getDeclaringClass().getName(),
            method.getName(),
            Type.getMethodDescriptor(method),
            false)
        : new Member(
            member.getDeclaringClass().getName(),
            "<init>",
            Type.getConstructorDescriptor((Constructor<?>) member),
            false);
  }
}
