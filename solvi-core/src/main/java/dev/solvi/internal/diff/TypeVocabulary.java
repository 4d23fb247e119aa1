package dev.solvi.internal.diff;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names in one class and in all that its values may hold. It keeps no class from unloading. */
final class TypeVocabulary {
  private final Set<String> propertyKeys = new HashSet<>();

  /** Enum constants and the names of classes, by their loose key. */
  private final Map<String, Set<String>> constants = new HashMap<>();

  private TypeVocabulary() {}

  static TypeVocabulary reachableFrom(Class<?> root) {
    var words = new TypeVocabulary();
    var seen = new HashSet<Class<?>>();
    var pending = new ArrayDeque<Class<?>>(List.of(root));
    while (!pending.isEmpty()) {
      Class<?> type = pending.remove();
      if ((type.isEnum() || !Types.isPlatform(type)) && seen.add(type)) {
        try {
          words.add(type, pending);
        } catch (LinkageError | TypeNotPresentException | IllegalArgumentException unreadable) {
          // A class that cannot be described lends no words, so its keys stay hidden.
        }
      }
    }
    return words;
  }

  private void add(Class<?> type, Collection<Class<?>> pending) {
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        addConstant(((Enum<?>) constant).name());
        addConstant(Binder.standard().write(constant).asText());
      }
      return;
    }
    addConstant(type.getSimpleName());
    if (type.getSuperclass() != null) {
      pending.add(type.getSuperclass());
    }
    if (type.isSealed()) {
      Collections.addAll(pending, type.getPermittedSubclasses());
    }
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
        propertyKeys.add(Names.key(field.getName()));
        addClassesOf(Types.of(field.getGenericType()), pending);
      }
    }
    BeanLayout.of(type).fields().forEach(field -> propertyKeys.add(Names.key(field.name())));
    BeanProperties.outputs(Types.of(type))
        .forEach(
            (name, property) -> {
              propertyKeys.add(Names.key(name));
              addClassesOf(property, pending);
            });
  }

  private void addConstant(String name) {
    constants.computeIfAbsent(Names.key(name), unused -> new HashSet<>()).add(name);
  }

  /** Adds a type's class and those of its arguments and elements. */
  static void addClassesOf(JavaType type, Collection<Class<?>> classes) {
    if (type.isArrayType()) {
      addClassesOf(type.getContentType(), classes);
    } else if (!(type instanceof ResolvedRecursiveType)) {
      classes.add(type.getRawClass());
      type.getBindings().getTypeParameters().forEach(argument -> addClassesOf(argument, classes));
    }
  }

  boolean isEmpty() {
    return propertyKeys.isEmpty() && constants.isEmpty();
  }

  boolean hasKey(String looseKey) {
    return propertyKeys.contains(looseKey) || constants.containsKey(looseKey);
  }

  Set<String> constantsWithKey(String looseKey) {
    return constants.getOrDefault(looseKey, Set.of());
  }
}
