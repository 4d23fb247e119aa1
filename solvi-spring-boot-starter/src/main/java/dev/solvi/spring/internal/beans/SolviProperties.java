package dev.solvi.spring.internal.beans;

import dev.solvi.internal.json.Names;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** The properties under {@code solvi}. The jar's configuration metadata describes each. */
public record SolviProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String store,
    @DefaultValue List<String> record,
    @DefaultValue List<String> watch,
    @DefaultValue("1") double sample,
    @DefaultValue List<String> without,
    @DefaultValue List<String> pseudonymize,
    @Nullable String pseudonymKey,
    @Nullable String buffer,
    @DefaultValue List<String> tags,
    @DefaultValue("false") boolean trustEvaluations) {

  /** Reads them. An unknown one in a file is refused, since it may be meant to hide a field. */
  public static SolviProperties of(Environment environment) {
    var strict =
        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
    try {
      return Binder.get(environment)
          .bindOrCreate("solvi", Bindable.of(SolviProperties.class), strict);
    } catch (BindException e) {
      if (e.getCause() instanceof UnboundConfigurationPropertiesException unbound) {
        String name = unbound.getUnboundProperties().iterator().next().getName().toString();
        throw new SolviSetupException(name + " is no property" + Names.advice(name, names()));
      }
      throw e;
    }
  }

  /** Reads one list, whatever state the other properties are in. */
  public static List<String> list(Environment environment, String name) {
    return Binder.get(environment).bind(name, Bindable.listOf(String.class)).orElse(List.of());
  }

  public static List<String> names() {
    return Stream.of(SolviProperties.class.getRecordComponents())
        .map(RecordComponent::getName)
        .map(name -> "solvi." + DataObjectPropertyName.toDashedForm(name))
        .toList();
  }

  @Override
  public String toString() {
    return "solvi's properties"; // they may hold a password and a key
  }
}
