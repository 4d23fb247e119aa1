package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.BeanLayout.Exposure;
import dev.solvi.internal.bind.BeanLayout.Property;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.json.Json;
import java.util.Set;

/** Writes the part of an exception that is an answer. */
final class ExceptionProperties {
  private static final Set<String> OF_EVERY_THROWABLE =
      Set.of("message", "localizedMessage", "cause", "stackTrace", "suppressed");

  private ExceptionProperties() {}

  /**
   * Returns what an exception holds beyond a {@link Throwable}. Of a library's exception that is
   * only its constants, such as a status: the rest tends to be a whole request.
   */
  static ObjectNode of(Throwable thrown, Class<?> project, GraphWriter writer) {
    BeanLayout layout = BeanLayout.of(thrown.getClass());
    JavaType self = Types.of(thrown.getClass());
    ObjectNode json = Json.object();
    for (StateField field : layout.fields()) {
      Object value = field.exposure() == Exposure.IGNORED ? null : field.valueIn(thrown);
      if (value instanceof Enum
          || (value != null && Types.sameProject(field.field().getDeclaringClass(), project))) {
        json.set(field.name(), writer.beans().fieldValue(field, value, self));
      }
    }
    var getters = new GetterResults();
    for (Property property : layout.properties()) {
      if (layout.field(property.name()) == null
          && !OF_EVERY_THROWABLE.contains(property.name())
          && !getters.throwsFor(thrown, property.accessor())
          && Types.sameProject(property.accessor().getDeclaringClass(), project)) {
        json.set(
            property.name(),
            writer.write(
                getters.of(thrown, property.accessor()),
                Types.of(property.accessor().getMember(), self)));
      }
    }
    return json;
  }
}
