package dev.solvi.internal.bind;

import dev.solvi.internal.bind.BeanLayout.StateField;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows the classes of JPA and Spring Data by their annotations' names, and links to neither. */
public final class Entities {
  private static final Set<String> CLASSES = Set.of("Entity", "Table", "Document");
  private static final Set<String> IDS = Set.of("Id", "EmbeddedId");
  private static final Set<String> ASSOCIATIONS =
      Set.of("OneToOne", "OneToMany", "ManyToOne", "ManyToMany");
  private static final Set<String> GENERATED =
      Set.of(
          "GeneratedValue",
          "Generated",
          "UuidGenerator",
          "Version",
          "CreationTimestamp",
          "UpdateTimestamp",
          "CreatedDate",
          "CreatedBy",
          "LastModifiedDate",
          "LastModifiedBy");

  private record Mapping(@Nullable StateField id, boolean persistent, Set<StateField> generated) {}

  private static final ClassValue<Mapping> MAPPINGS =
      new ClassValue<>() {
        @Override
        protected Mapping computeValue(Class<?> type) {
          BeanLayout layout = BeanLayout.of(type);
          StateField id =
              layout.fields().stream()
                  .filter(field -> has(field.field(), IDS))
                  .findFirst()
                  .orElse(has(type, CLASSES) ? layout.field("id") : null);
          return new Mapping(
              id,
              id != null || has(type, Set.of("Embeddable")),
              layout.fields().stream()
                  .filter(field -> has(field.field(), GENERATED))
                  .collect(Collectors.toUnmodifiableSet()));
        }
      };

  private Entities() {}

  /** Returns the field that identifies an entity; null for any other class. */
  public static @Nullable StateField idOf(Class<?> type) {
    return MAPPINGS.get(type).id();
  }

  /** Whether a database holds the fields of this class, whatever its JSON shows. */
  static boolean isPersistent(Class<?> type) {
    return MAPPINGS.get(type).persistent();
  }

  static boolean isAnAssociation(Field field) {
    return has(field, ASSOCIATIONS);
  }

  /** Whether it is the framework that sets a field, at a moment of its own choosing. */
  public static boolean isGenerated(StateField field, Class<?> owner) {
    return MAPPINGS.get(owner).generated().contains(field);
  }

  private static boolean has(AnnotatedElement element, Set<String> names) {
    return Stream.of(element.getAnnotations())
        .anyMatch(annotation -> names.contains(annotation.annotationType().getSimpleName()));
  }
}
