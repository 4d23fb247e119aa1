package dev.solvi.internal.calls;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what JPA runs as it loads and saves an entity: its callbacks, listeners and converters, its
 * constraints, and what in its mapping changes the rows. All goes by name, since the library may be
 * missing.
 */
final class EntityCode {
  private static final String CALLBACKS = "(Pre|Post)(Persist|Update|Remove|Load)|DomainEvents";
  private static final Pattern MAPPINGS =
      Pattern.compile(
          "EntityListeners|Converts?|(Java|Jdbc|Composite)?Type|\\w*Formula|ColumnTransformers?"
              + "|Where|SQL\\w+|Subselect|SoftDelete|Filter(Def)?s?|OrderBy|Transient|Immutable|Version");

  /** Of any other annotation, only what decides whether a change is stored. */
  private static final Pattern STORING =
      Pattern.compile("(cascade|orphanRemoval|updatable|insertable)=\\S+");

  private final CodeDigests digests = new CodeDigests(List.of());
  private final Set<Class<?>> seen = new HashSet<>();
  private final Class<?> entity;

  /** Null for a record that has no digest of them. */
  private final @Nullable StoredNames names;

  private EntityCode(Class<?> entity, @Nullable StoredNames names) {
    this.entity = entity;
    this.names = names;
  }

  /** Returns the entity's class that a class is, or is a proxy of; else null. */
  static @Nullable Class<?> entityOf(@Nullable Class<?> type) {
    return type == null || has(type, "Entity") ? type : entityOf(type.getSuperclass());
  }

  static CodeDigests of(Class<?> entity, @Nullable StoredNames names) {
    var code = new EntityCode(entity, names);
    code.addMapped(entity);
    URL file = entity.getResource("/META-INF/orm.xml");
    if (file != null) {
      try (InputStream in = file.openStream()) {
        code.digests.addText(
            "orm.xml",
            new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("\\s+", " "));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return code.digests;
  }

  private void addMapped(Class<?> mapped) {
    if (!seen.add(mapped)) {
      return;
    }
    for (Class<?> type : CodeDigests.hierarchyOf(mapped)) {
      addMapping(type, type);
      List<Method> methods =
          Stream.of(type.getDeclaredMethods()).sorted(comparing(Method::toString)).toList();
      methods.forEach(method -> addMapping(type, method));
      digests.addMembers(
          mapped, methods.stream().filter(method -> has(method, CALLBACKS)).toList());
      for (Field field :
          Stream.of(type.getDeclaredFields()).sorted(comparing(Field::getName)).toList()) {
        addMapping(type, field);
        JavaType held = Types.of(field.getGenericType());
        Class<?> value = (held.isContainerType() ? held.getContentType() : held).getRawClass();
        if (value.isEnum() && isStoredByOrdinal(field)) {
          digests.addText(
              value.getSimpleName(),
              Stream.of(value.getEnumConstants())
                  .map(each -> ((Enum<?>) each).name())
                  .toList()
                  .toString());
        } else if (has(value, "Embeddable")) {
          addMapped(value);
        }
      }
    }
  }

  private static boolean isStoredByOrdinal(Field field) {
    return !Modifier.isStatic(field.getModifiers())
        && Stream.of(field.getAnnotations())
            .map(CodeDigests::textOf)
            .noneMatch(text -> text.matches("Enumerated value=STRING|Convert .*|Transient"));
  }

  private void addMapping(Class<?> owner, AnnotatedElement element) {
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      String place = element instanceof Member member ? member.getName() : "";
      if (names != null) {
        names.in(annotation, element).forEach(name -> digests.addText(owner.getSimpleName(), name));
      }
      if (MAPPINGS.matcher(annotation.annotationType().getSimpleName()).matches()
          || has(annotation.annotationType(), "Constraint")) {
        digests.addText(owner.getSimpleName(), place + CodeDigests.textOf(annotation));
        addClassesIn(annotation);
      } else {
        STORING
            .matcher(CodeDigests.textOf(annotation))
            .results()
            .forEach(found -> digests.addText(owner.getSimpleName(), place + found.group()));
      }
    }
  }

  private void addClassesIn(Object value) {
    if (value instanceof Object[] several) {
      Stream.of(several).forEach(this::addClassesIn);
    } else if (value instanceof Class<?> type
        && Types.sameProject(type, entity)
        && seen.add(type)) {
      digests.addClass(type);
    } else if (value instanceof Annotation annotation) {
      for (Method member : annotation.annotationType().getDeclaredMethods()) {
        try {
          addClassesIn(member.invoke(annotation));
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
    }
  }

  static boolean has(AnnotatedElement element, String annotations) {
    return Stream.of(element.getDeclaredAnnotations())
        .anyMatch(each -> each.annotationType().getSimpleName().matches(annotations));
  }
}
