package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.ProjectPackages;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportSelector;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/** Chooses the auto-configurations of a build: the project's own, and those that only compute. */
final class PureAutoConfigurations implements ImportSelector {
  /** Register this to have them. */
  @Configuration(proxyBeanMethods = false)
  @Import(PureAutoConfigurations.class)
  static class Importer {}

  /** By their simple names, since Boot 4 has moved them. */
  private static final Set<String> PURE =
      Set.of(
          "ConfigurationProperties Aop Jackson Jackson2 Gson MessageSource Validation".split(" "));

  private final BeanFactory beans;
  private final ClassLoader loader;

  PureAutoConfigurations(BeanFactory beans, ClassLoader loader) {
    this.beans = beans;
    this.loader = loader;
  }

  @Override
  public String[] selectImports(AnnotationMetadata importer) {
    var project = (ProjectPackages) beans.getBean(ProjectPackages.class.getName());
    List<String> all = new ArrayList<>();
    ImportCandidates.load(AutoConfiguration.class, loader).forEach(all::add);
    List<String> chosen = new ArrayList<>(all.stream().filter(project::has).toList());
    all.stream().filter(PureAutoConfigurations::isPure).forEach(chosen::add);
    if (ClassUtils.isPresent("org.springframework.jdbc.core.JdbcTemplate", loader)) {
      chosen.add(BuildTransactions.Defaults.class.getName());
    }
    return chosen.toArray(String[]::new);
  }

  private static boolean isPure(String name) {
    return name.startsWith("org.springframework.boot.")
        && PURE.contains(ClassUtils.getShortName(name).replace("AutoConfiguration", ""));
  }
}
