package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.solvi.internal.bytecode.FingerprintScope;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Questions about generic types. */
public final class Types {
  private static final List<Class<?>> WIDENING =
      List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  private static final ClassValue<Boolean> IMMUTABLE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isImmutable(of(type));
        }
      };

  private static final ClassValue<Boolean> EQUALS_ONLY_ITSELF =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("equals", Object.class).getDeclaringClass() == Object.class;
          } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private Types() {}

  public static JavaType of(Type type) {
    return TypeFactory.defaultInstance().constructType(type);
  }

  /** Resolves a type in a member of the declarer as the owner, which extends that, sees it. */
  static JavaType of(Type type, Class<?> declarer, JavaType owner) {
    JavaType seen = type instanceof Class<?> ? null : owner.findSuperType(declarer);
    return seen == null
        ? of(type)
        : TypeFactory.defaultInstance().resolveMemberType(type, seen.getBindings());
  }

  /** Returns the type of a field, or of what a getter returns, as the owner sees it. */
  static JavaType of(Member accessor, JavaType owner) {
    Type type =
        accessor instanceof Field field
            ? field.getGenericType()
            : ((Method) accessor).getGenericReturnType();
    return of(type, accessor.getDeclaringClass(), owner);
  }

  /** Resolves a type in a member's signature as the given subclass of its declarer sees it. */
  public static JavaType of(Type type, Executable member, Class<?> owner) {
    return of(type, member.getDeclaringClass(), of(owner));
  }

  /** Returns a class with the type arguments that follow from the type as which it is declared. */
  static JavaType specialized(@Nullable JavaType declared, Class<?> type) {
    if (declared != null && declared.hasRawClass(type)) {
      return declared;
    }
    if (declared == null || !declared.hasGenericTypes() || !declared.isTypeOrSuperTypeOf(type)) {
      return of(type);
    }
    try {
      return TypeFactory.defaultInstance().constructSpecializedType(declared, type, true);
    } catch (IllegalArgumentException afterAnUncheckedCast) {
      return of(type);
    }
  }

  /** Returns the type of what a container, a stream or a reference holds; else {@code Object}. */
  public static JavaType contentOf(JavaType type) {
    if (type.getContentType() != null) {
      return type.getContentType();
    }
    return type.containedTypeCount() == 1 ? type.containedType(0) : TypeFactory.unknownType();
  }

  /** Returns the type of a map with these keys. */
  static JavaType mapFrom(JavaType key) {
    return TypeFactory.defaultInstance().constructMapType(Map.class, key, of(Object.class));
  }

  /** Whether a class is or extends one from a library that need not be on the class path. */
  public static boolean extendsNamed(Class<?> type, String name) {
    return type.getName().equals(name)
        || (type.getSuperclass() != null && extendsNamed(type.getSuperclass(), name))
        || Arrays.stream(type.getInterfaces()).anyMatch(parent -> extendsNamed(parent, name));
  }

  /** Whether two classes are under one root package, such as {@code com.acme}. */
  public static boolean sameProject(Class<?> one, Class<?> other) {
    String a = FingerprintScope.rootPackage(one) + ".";
    String b = FingerprintScope.rootPackage(other) + ".";
    return a.startsWith(b) || b.startsWith(a);
  }

  public static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  /** Returns what an {@code Optional} of any kind holds, and any other type as it is. */
  public static JavaType withoutOptional(JavaType type) {
    Class<?> raw = type.getRawClass();
    if (raw == Optional.class) {
      return type.containedTypeOrUnknown(0);
    } else if (raw == OptionalInt.class) {
      return of(int.class);
    } else if (raw == OptionalLong.class) {
      return of(long.class);
    }
    return raw == OptionalDouble.class ? of(double.class) : type;
  }

  public static boolean isOptional(JavaType type) {
    return !withoutOptional(type).equals(type);
  }

  /** Whether a parameter can take a value, by assignment, boxing or widening. */
  public static boolean accepts(JavaType parameter, JavaType value) {
    Class<?> to = boxed(parameter.getRawClass());
    Class<?> from = boxed(value.getRawClass());
    if (parameter.isPrimitive() && WIDENING.contains(from)) {
      return WIDENING.indexOf(from) <= WIDENING.indexOf(to);
    }
    if (!to.isAssignableFrom(from)) {
      return false;
    }
    JavaType seen = value.findSuperType(to);
    for (int i = 0; seen != null && i < parameter.containedTypeCount(); i++) {
      JavaType argument = seen.containedTypeOrUnknown(i);
      if (!argument.isJavaLangObject() && !accepts(parameter.containedTypeOrUnknown(i), argument)) {
        return false;
      }
    }
    return true;
  }

  /** Whether no value of the type can be changed, as far as can be told from the type. */
  public static boolean isImmutable(JavaType type) {
    return isImmutable(type, new HashSet<>());
  }

  /** Does the same for the class of a value. */
  public static boolean isImmutable(Class<?> type) {
    return IMMUTABLE.get(type);
  }

  private static boolean isImmutable(JavaType declared, Set<Class<?>> seen) {
    Class<?> type = boxed(withoutOptional(declared).getRawClass());
    if (type.isRecord()) {
      return !seen.add(type)
          || Arrays.stream(type.getRecordComponents())
              .allMatch(component -> isImmutable(of(component.getGenericType()), seen));
    }
    return type.isEnum()
        || LibraryTypes.isImmutable(type)
        || WIDENING.contains(type)
        || List.of(String.class, Boolean.class, Character.class, UUID.class).contains(type)
        || (!type.isArray() && List.of("java.math", "java.time").contains(type.getPackageName()));
  }

  static boolean equalsOnlyItself(Class<?> type) {
    return EQUALS_ONLY_ITSELF.get(type);
  }

  /** Whether a class belongs to the Java platform rather than to an application or a library. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** Returns the type as source code would spell it, with simple names. */
  public static String name(JavaType type) {
    var arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
    for (int i = 0; !type.isArrayType() && i < type.containedTypeCount(); i++) {
      arguments.add(name(type.containedTypeOrUnknown(i)));
    }
    return type.getRawClass().getSimpleName() + arguments;
  }

  /** Returns "an int" or "a List<Item>". */
  public static String withArticle(JavaType type) {
    String name = name(type);
    return ("AEIOaeio".indexOf(name.isEmpty() ? '-' : name.charAt(0)) >= 0 ? "an " : "a ") + name;
  }
}
