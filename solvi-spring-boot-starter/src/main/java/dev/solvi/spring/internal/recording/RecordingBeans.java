package dev.solvi.spring.internal.recording;

import dev.solvi.spring.internal.beans.SolviProperties;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Registers the beans that record, after the application's own are known. */
public final class RecordingBeans implements ImportBeanDefinitionRegistrar {
  private static final String STORE = "solviStore";
  private static final String RECORDER = "solviRecorder";
  private static final String ADVICE = "solviAdvice";

  private final Environment environment;

  public RecordingBeans(Environment environment) {
    this.environment = environment;
  }

  @Override
  public void registerBeanDefinitions(AnnotationMetadata unused, BeanDefinitionRegistry registry) {
    var beans = (ConfigurableListableBeanFactory) registry;
    SolviProperties properties = SolviProperties.of(environment);
    boolean ownRecorder = has(beans, Recorder.class);
    boolean ownStore = ownRecorder || has(beans, DecisionStore.class);
    if (!ownStore && !StringUtils.hasText(properties.store())) {
      if (!properties.record().isEmpty()) {
        Recorders.LOG.info("solvi records nothing, as solvi.store is not set");
      }
      return;
    } else if (!ownStore) {
      register(registry, STORE, DecisionStore.class, () -> Recorders.open(properties));
    }
    Supplier<Recorder> recorder =
        SingletonSupplier.of(
            () ->
                ownRecorder
                    ? Recorders.configured(beans.getBean(Recorder.class), properties)
                    : beans.getBean(RECORDER, Recorder.class));
    if (!ownRecorder) {
      register(
          registry,
          RECORDER,
          Recorder.class,
          () ->
              Recorders.configured(
                  Recorders.inBackground(beans.getBean(DecisionStore.class), properties),
                  properties));
    }
    BeanDefinition advice =
        register(
            registry,
            ADVICE,
            RecordingPostProcessor.class,
            () -> new RecordingPostProcessor(beans, environment, properties, recorder));
    if (!ownStore) {
      advice.setDependsOn(STORE); // what is made first is closed last, after every bean's last task
    }
    registerMonitoring(registry, beans, recorder);
  }

  private static void registerMonitoring(
      BeanDefinitionRegistry registry,
      ConfigurableListableBeanFactory beans,
      Supplier<Recorder> recorder) {
    ClassLoader loader = beans.getBeanClassLoader();
    if (ClassUtils.isPresent("io.micrometer.core.instrument.binder.MeterBinder", loader)) {
      register(registry, "solviMeters", RecordingMeters.class, () -> new RecordingMeters(recorder));
    }
    Supplier<Optional<DecisionStore>> store =
        () -> Optional.ofNullable(beans.getBeanProvider(DecisionStore.class).getIfUnique());
    RecordingHealth.indicatorType(loader)
        .ifPresent(
            type ->
                register(
                    registry,
                    "solviHealthIndicator",
                    type,
                    () -> new RecordingHealth(type, recorder, store).indicator()));
  }

  private static boolean has(ConfigurableListableBeanFactory beans, Class<?> type) {
    return beans.getBeanNamesForType(type, true, false).length > 0;
  }

  private static BeanDefinition register(
      BeanDefinitionRegistry registry, String name, Class<?> type, Supplier<?> maker) {
    var definition = new RootBeanDefinition(type);
    definition.setInstanceSupplier(maker);
    definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
    registry.registerBeanDefinition(name, definition);
    return definition;
  }
}
