package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SolviProperties;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.beans.TransactionEnds;
import dev.solvi.spring.internal.clients.ClientWatching;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/**
 * The application under some profiles, of which a bean is created only when a receiver needs it.
 */
final class BuildApplication {
  /** A receiver, and the transactions that production would put around its methods. */
  record Built(Object receiver, Function<Method, DeclaredTransaction> transactions) {}

  private static final List<String> PUBLISHERS =
      Stream.of(
              ApplicationEventPublisher.class,
              ApplicationContext.class,
              ConfigurableApplicationContext.class)
          .map(Class::getName)
          .toList();

  private final Surroundings surroundings;
  private final StandInBeanFactory beans;
  private final ProjectDefinitions definitions;
  private final ProjectPackages project;
  private final Synchronizations later;
  private final BuildEvents events;
  private final CollaboratorBeans collaborators;
  private final Substitutes substitutes;

  /** Returns the application that a class belongs to, with no bean created; null if it has none. */
  static @Nullable BuildApplication declaring(Class<?> type, Surroundings surroundings) {
    var beans = new StandInBeanFactory();
    var context = new QuietContext(beans);
    var files = new MainResources(surroundings);
    var resources = new DefaultResourceLoader(files);
    context.setEnvironment(BuildEnvironment.load(files, surroundings.profiles()));
    context.setResourceLoader(resources);
    context.setClassLoader(surroundings.loader());
    beans.setBeanClassLoader(surroundings.loader());
    var definitions = new ProjectDefinitions(context, resources);
    return definitions
        .applicationOf(type)
        .map(
            application ->
                new BuildApplication(surroundings, beans, definitions, application, type))
        .orElse(null);
  }

  private BuildApplication(
      Surroundings surroundings,
      StandInBeanFactory beans,
      ProjectDefinitions definitions,
      Class<?> application,
      Class<?> receiver) {
    this.surroundings = surroundings;
    this.beans = beans;
    this.definitions = definitions;
    definitions.read(application);
    this.project = new ProjectPackages(beans, List.of(application, receiver));
    this.later = new Synchronizations(project, beans, null);
    this.events = new BuildEvents(definitions.context(), project, surroundings);
    var watched =
        new ArrayList<>(
            SolviProperties.list(definitions.context().getEnvironment(), "solvi.watch"));
    watched.addAll(surroundings.watchedTypes());
    this.collaborators = new CollaboratorBeans(beans, project, watched);
    this.substitutes = start(application);
  }

  /** Returns null if the type is no bean's. */
  @Nullable Built receiver(Class<?> type) {
    List<String> names = List.of(beans.getBeanNamesForType(type, true, false));
    if (names.isEmpty()) {
      return null;
    }
    Object bean =
        names.size() == 1 && substitutes.isStandIn(names.get(0))
            ? beans.createReal(names.get(0))
            : beans.getBean(type);
    var others = new RegisteringBeans(beans, project, collaborators, substitutes);
    others.create();
    if (PUBLISHERS.stream().anyMatch(others.usedClasses()::contains)) {
      events.createListeners();
      others.create();
    }
    finishSingletons();
    return new Built(
        new DecidingBean(beans, project, later).of(bean, others.usedClasses()),
        AdviceChain.transactionsAround(bean, project, beans));
  }

  private Substitutes start(Class<?> application) {
    QuietContext context = definitions.context();
    ConfigurableEnvironment environment = context.getEnvironment();

    var clients = ClientWatching.inABuild(environment, beans, surroundings);
    var substitutes = new Substitutes(beans, project, collaborators, clients, later, surroundings);
    boolean async =
        beans.containsBeanDefinition(
            TaskManagementConfigUtils.ASYNC_ANNOTATION_PROCESSOR_BEAN_NAME);
    var reader = new AnnotatedBeanDefinitionReader(context, environment);

    new DefinitionPruning(beans, project, collaborators).run();
    substitutes.declareGenerated(definitions.interfacesUnder(application.getPackageName()));
    beans.registerSingleton(ProjectPackages.class.getName(), project);
    beans.registerSingleton(Synchronizations.class.getName(), later);
    reader.register(PureAutoConfigurations.Importer.class);
    var variables = new UnsetVariables(environment);
    beans.addEmbeddedValueResolver(variables);
    beans.registerSingleton("solviUnsetVariables", variables);
    beans.setConversionService(ApplicationConversionService.getSharedInstance());
    beans.use(substitutes);
    context.refresh();
    context.publishBy(events::publishedByTheContext);
    // Last, as in production, so that it finds Spring's proxies made.
    beans.addBeanPostProcessor(
        new BuildPostProcessor(
            project, collaborators, clients, substitutes, surroundings, events, async));
    if (beans.containsBean("transactionInterceptor")) {
      surroundings.standIn(TransactionEnds.NAME, TransactionEnds.Calls.class);
    }
    return substitutes;
  }

  private void finishSingletons() {
    for (String name : beans.getSingletonNames()) {
      if (beans.getSingleton(name) instanceof SmartInitializingSingleton bean
          && project.has(bean.getClass())
          && !substitutes.isStandIn(name)) {
        bean.afterSingletonsInstantiated();
      }
    }
  }
}
