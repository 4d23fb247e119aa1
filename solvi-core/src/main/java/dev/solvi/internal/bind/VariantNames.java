package dev.solvi.internal.bind;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.muting.StoreMuting;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the class of a value under the key {@value ReservedKeys#VARIANT}, and finds it again.
 * {@code Approved(1)} and {@code Declined(1)} have the same properties, and differ by nothing else.
 *
 * <p>A class that a sealed type permits goes by its simple name, and any other by its full one.
 * People may write the simple name for either.
 */
public final class VariantNames {
  /** What decides how a class is named, whatever type it is declared as. */
  private record Family(
      boolean hasSupertypes, boolean sealed, @Nullable JsonTypeInfo typeInfo, boolean hasIds) {}

  private static final ClassValue<Family> FAMILIES =
      new ClassValue<>() {
        @Override
        protected Family computeValue(Class<?> type) {
          List<Class<?>> family = withSupertypes(type).toList();
          return new Family(
              family.size() > 1,
              type.isSealed() || parents(type).anyMatch(Class::isSealed),
              family.stream()
                  .flatMap(member -> Stream.ofNullable(member.getAnnotation(JsonTypeInfo.class)))
                  .findFirst()
                  .filter(info -> !info.use().name().matches("NONE|DEDUCTION"))
                  .orElse(null),
              family.stream()
                  .anyMatch(member -> member.isAnnotationPresent(JsonIdentityInfo.class)));
        }
      };

  private VariantNames() {}

  /** Whether a value of this class needs its name where the code has it as the declared type. */
  static boolean isNeeded(Class<?> type, @Nullable JavaType declared) {
    if (Types.isPlatform(type)
        || type.isHidden()
        || Proxy.isProxyClass(type)
        || LibraryTypes.hidesItsClass(type)) {
      return false;
    }
    Family family = FAMILIES.get(type);

    if (type.isEnum()) {
      return declared != null && allowsOtherEnums(declared.getRawClass());
    }
    return family.sealed()
        || (declared == null
            ? family.hasSupertypes()
            : !declared.hasRawClass(type) && declared.getRawClass().isAssignableFrom(type));
  }

  private static boolean allowsOtherEnums(Class<?> declared) {
    if (declared == Object.class) {
      return true;
    }
    return declared.isInterface()
        && !Types.isPlatform(declared)
        && (!declared.isSealed()
            || Arrays.stream(declared.getPermittedSubclasses()).filter(Class::isEnum).count() > 1);
  }

  /** Whether this is a sealed type, or one of its classes, that Jackson is not told how to name. */
  static boolean isSealed(Class<?> type) {
    return FAMILIES.get(type).sealed() && FAMILIES.get(type).typeInfo() == null;
  }

  /** Whether Jackson is told how to name the classes of this family. */
  public static boolean isNamedByJackson(Class<?> type) {
    return FAMILIES.get(type).typeInfo() != null;
  }

  /** Whether Jackson has named the class, which it fails to do where a type argument is erased. */
  static boolean isNamedIn(JsonNode json, Class<?> type) {
    JsonTypeInfo info = FAMILIES.get(type).typeInfo();
    if (info == null) {
      return false;
    }
    return switch (info.include()) {
      case WRAPPER_OBJECT ->
          json.size() == 1 && json.iterator().next().isObject() && !(json instanceof BeanNode);
      case WRAPPER_ARRAY -> json.isArray();
      case EXTERNAL_PROPERTY -> true;
      default -> json.has(keyOf(info)) || json.isArray();
    };
  }

  private static String keyOf(JsonTypeInfo info) {
    return info.property().isEmpty() ? info.use().getDefaultPropertyName() : info.property();
  }

  /** Whether Jackson writes a bare id for an object of this class that it has written before. */
  static boolean hasIds(Class<?> type) {
    return FAMILIES.get(type).hasIds();
  }

  /** Returns the part of a value's JSON that holds its properties, inside Jackson's own wrapper. */
  static JsonNode insideWrapper(JsonNode json, Class<?> type) {
    JsonTypeInfo info = FAMILIES.get(type).typeInfo();
    if (info != null
        && info.include() == JsonTypeInfo.As.WRAPPER_OBJECT
        && json.size() == 1
        && BeanLayout.of(type).property(json.fieldNames().next()) == null) {
      return json.iterator().next();
    }
    return info != null && json.isArray() && json.size() == 2 ? json.get(1) : json;
  }

  /** Returns the name of a class, which also agrees with its simple name. */
  public static JsonNode of(Class<?> type) {
    return of(type, isSealed(type) ? type.getSimpleName() : type.getName());
  }

  static JsonNode of(Class<?> type, String name) {
    return new TypedText(name, type, written -> means(written, type));
  }

  /** Whether a written name is that of the class. */
  public static boolean means(String written, Class<?> type) {
    return written.replace('$', '.').equals(type.getName().replace('$', '.'))
        || Names.key(written).equals(Names.key(type.getSimpleName()));
  }

  /** Returns the class for which Hibernate, Spring or an enum constant's body made this one. */
  public static Class<?> withoutProxy(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    boolean generated =
        parent != null
            && !Types.isPlatform(parent)
            && (parent.isEnum()
                || type.getName().contains("$$")
                || type.getName().contains("$HibernateProxy"));
    return generated ? parent : type;
  }

  /**
   * Returns the class that a name stands for, or null. Data chooses only among the project's
   * subtypes of the declared type, and in production only among those that a sealed type permits.
   */
  public static @Nullable Class<?> find(JsonNode name, Class<?> declared) {
    if (name instanceof TypedText text && text.source() instanceof Class<?> written) {
      return declared.isAssignableFrom(written) ? written : declared;
    }
    Optional<Class<?>> known =
        withPermitted(declared).filter(type -> means(name.asText(), type)).findFirst();
    return known.isPresent() || !StoreMuting.isOn()
        ? known.orElse(null)
        : load(name.asText(), declared);
  }

  /**
   * Returns the type as which a build reads a value: the class that it names, or else the declared
   * one.
   */
  public static JavaType typeOf(JsonNode value, JavaType declared) {
    JsonNode name = value.get(ReservedKeys.VARIANT);
    Class<?> named =
        name == null ? null : StoreMuting.during(true, () -> find(name, declared.getRawClass()));
    JsonTypeInfo info = FAMILIES.get(declared.getRawClass()).typeInfo();
    if (named == null && info != null && value.has(keyOf(info))) {
      named = StandardMapper.subtypeNamed(value.get(keyOf(info)).asText(), declared);
    }
    return named == null ? declared : Types.specialized(declared, named);
  }

  private static @Nullable Class<?> load(String name, Class<?> declared) {
    ClassLoader loader =
        Types.isPlatform(declared)
            ? Thread.currentThread().getContextClassLoader()
            : declared.getClassLoader();
    String nest = declared.getNestHost().getName();
    for (String candidate :
        List.of(name, nest + "$" + name, declared.getPackageName() + "." + name)) {
      try {
        Class<?> type = Class.forName(candidate, false, loader);
        if (declared.isAssignableFrom(type) && isOfTheProject(type, declared)) {
          return type;
        }
      } catch (ClassNotFoundException | LinkageError ignored) {
        // The next spelling may be the one.
      }
    }
    return null;
  }

  /** A build has the module's own classes in folders, and its libraries in jars. */
  private static boolean isOfTheProject(Class<?> type, Class<?> declared) {
    URL file = type.getResource("/" + type.getName().replace('.', '/') + ".class");
    return !Types.isPlatform(type)
        && (Types.sameProject(type, declared)
            || (file != null && file.getProtocol().equals("file")));
  }

  /** Returns a type and, if it is sealed, all classes under it. */
  static Stream<Class<?>> withPermitted(Class<?> type) {
    return Stream.concat(
        Stream.of(type),
        type.isSealed() && !type.isEnum()
            ? Arrays.stream(type.getPermittedSubclasses()).flatMap(VariantNames::withPermitted)
            : Stream.empty());
  }

  private static Stream<Class<?>> withSupertypes(Class<?> type) {
    return Stream.concat(Stream.of(type), parents(type).flatMap(VariantNames::withSupertypes));
  }

  private static Stream<Class<?>> parents(Class<?> type) {
    return Stream.concat(
            Stream.<Class<?>>ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
        .filter(parent -> !Types.isPlatform(parent));
  }
}
