package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.bind.SecretNames;
import dev.solvi.spring.internal.beans.SolviSetupException;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.StringValueResolver;

/**
 * Deals with placeholders that only production's environment fills. An address or a secret gets a
 * dummy, since a build reaches no server. Any other could change an answer, and fails its bean.
 */
final class UnsetVariables
    implements StringValueResolver, ConfigurationPropertiesBindHandlerAdvisor {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w.\\[\\]-]+)}");
  private static final Pattern ADDRESS = Pattern.compile("(?i)(.*[._-])?(base)?(ur[il]|endpoint)");
  private static final Pattern PORT = Pattern.compile("(?i)(.*[._-])?port");
  private static final Pattern LOGIN =
      Pattern.compile(
          "(?i)(.*[._-])?("
              + SecretNames.SURE
              + "|host(name)?|servers|user(name)?|pass|token|credentials?"
              + "|client[._-]?(id|secret)|(api|access|secret|private)[._-]?key([._-]?id)?|key)");

  private final ConfigurableEnvironment environment;
  private final Map<String, Object> dummies = new ConcurrentHashMap<>();

  UnsetVariables(ConfigurableEnvironment environment) {
    this.environment = environment;
    environment.getPropertySources().stream()
        .filter(source -> source.getName().startsWith("Config resource"))
        .forEach(
            source -> {
              if (source.getSource() instanceof Map<?, ?> values) {
                values.forEach((key, value) -> supply(String.valueOf(value), String.valueOf(key)));
              }
            });
    environment.getPropertySources().addLast(new MapPropertySource("solvi's dummies", dummies));
  }

  /** A variable that is a property's whole value is also known by that property's name. */
  private void supply(String text, String property) {
    for (Matcher found = PLACEHOLDER.matcher(text); found.find(); ) {
      String variable = found.group(1);
      String dummy = dummyFor(variable);
      if (dummy == null && found.group().equals(text)) {
        dummy = dummyFor(property);
      }
      if (dummy != null && !environment.containsProperty(variable)) {
        dummies.putIfAbsent(variable, dummy);
      }
    }
  }

  private static @Nullable String dummyFor(String name) {
    String host = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d]+", "-") + ".unset.invalid";
    if (ADDRESS.matcher(name).matches()) {
      return "http://" + host;
    }
    return PORT.matcher(name).matches() ? "1" : LOGIN.matcher(name).matches() ? host : null;
  }

  @Override
  public String resolveStringValue(String text) {
    supply(environment.resolvePlaceholders(text), "");
    String resolved = environment.resolvePlaceholders(text);
    requireSet(resolved);
    return resolved;
  }

  /** Spring Boot would bind the placeholder itself. */
  @Override
  public BindHandler apply(BindHandler next) {
    return new AbstractBindHandler(next) {
      @Override
      public Object onSuccess(
          ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
        if (result instanceof String || result instanceof Collection) {
          requireSet(result.toString());
        }
        return super.onSuccess(name, target, context, result);
      }

      @Override
      public Object onFailure(
          ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error)
          throws Exception {
        var property = context.getConfigurationProperty();
        if (property != null) {
          requireSet(environment.resolvePlaceholders(property.getValue().toString()));
        }
        return super.onFailure(name, target, context, error);
      }
    };
  }

  private static void requireSet(String resolved) {
    Matcher unset = PLACEHOLDER.matcher(resolved);
    if (unset.find()) {
      throw new SolviSetupException(
          ("%s is not set in this build; give it production's value, as an environment variable"
                  + " or with -D, or a default in the configuration")
              .formatted(unset.group(1)));
    }
  }
}
