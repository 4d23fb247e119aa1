package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SolviProperties;
import dev.solvi.spring.internal.clients.ClientWatching;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/**
 * The application under some profiles, of which a bean is created only when a receiver needs it.
 */
final class BuildApplication {
  private final Surroundings surroundings;
  private final StandInBeanFactory beans = new StandInBeanFactory();
  private final QuietContext context;
  private final ProjectDefinitions definitions;
  private final Set<String> told = new HashSet<>();
  private @Nullable Started started;

  private record Started(ProjectPackages project, Substitutes substitutes) {}

  BuildApplication(Surroundings surroundings, List<String> profiles) {
    this.surroundings = surroundings;
    this.context = new QuietContext(beans, surroundings);
    var files = new MainResources(surroundings);
    var resources = new DefaultResourceLoader(files);
    context.setEnvironment(BuildEnvironment.load(files, profiles));
    context.setResourceLoader(resources);
    context.setClassLoader(surroundings.loader());
    beans.setBeanClassLoader(surroundings.loader());
    this.definitions = new ProjectDefinitions(context, resources);
  }

  /** Returns null if the type is no bean's. */
  @Nullable Object receiver(Class<?> type) {
    if (started == null) {
      Class<?> application = definitions.applicationOf(type).orElse(null);
      if (application == null) {
        return null;
      }
      started = start(application, type);
    }
    List<String> names = List.of(beans.getBeanNamesForType(type, true, false));
    if (names.isEmpty()) {
      return null;
    }
    Object bean =
        names.size() == 1 && started.substitutes().isStandIn(names.get(0))
            ? beans.createReal(names.get(0))
            : beans.getBean(type);
    finishSingletons(started.project());
    return new DecidingBean(beans, started.project()).of(bean);
  }

  private Started start(Class<?> application, Class<?> receiver) {
    ConfigurableEnvironment environment = context.getEnvironment();
    definitions.read(application);
    var project = new ProjectPackages(beans, List.of(application, receiver));
    var watched = new ArrayList<>(SolviProperties.list(environment, "solvi.watch"));
    surroundings.watchedTypes().stream().sorted().filter(project::has).forEach(watched::add);
    var collaborators = new CollaboratorBeans(beans, project, watched);
    var clients = ClientWatching.inABuild(environment, beans);
    var substitutes = new Substitutes(beans, project, collaborators, clients, surroundings);
    boolean async =
        beans.containsBeanDefinition(
            TaskManagementConfigUtils.ASYNC_ANNOTATION_PROCESSOR_BEAN_NAME);
    var reader = new AnnotatedBeanDefinitionReader(context, environment);

    new DefinitionPruning(beans, project, collaborators).run();
    substitutes.declareGenerated(definitions.interfacesUnder(application.getPackageName()));
    beans.registerSingleton(ProjectPackages.class.getName(), project);
    reader.register(PureAutoConfigurations.Importer.class);
    var variables = new UnsetVariables(environment);
    beans.addEmbeddedValueResolver(variables);
    beans.registerSingleton("solviUnsetVariables", variables);
    beans.setConversionService(ApplicationConversionService.getSharedInstance());
    beans.use(substitutes);
    context.refresh();
    // Last, as in production, so that it finds Spring's proxies made.
    beans.addBeanPostProcessor(
        new BuildPostProcessor(project, collaborators, clients, substitutes, surroundings, async));
    return new Started(project, substitutes);
  }

  private void finishSingletons(ProjectPackages project) {
    for (String name : beans.getSingletonNames()) {
      if (beans.getSingleton(name) instanceof SmartInitializingSingleton bean
          && project.has(bean.getClass())
          && started != null
          && !started.substitutes().isStandIn(name)
          && told.add(name)) {
        bean.afterSingletonsInstantiated();
      }
    }
  }
}
