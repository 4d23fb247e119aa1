package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.channels.Channel;
import java.nio.file.DirectoryStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values that solvi cannot see into, or must not. Each is written as a placeholder that names
 * its type. Comparing one is an error, and so is re-running code that reads one.
 */
public final class OpaqueValues {
  private static final List<Class<?>> READ_ONCE =
      List.of(
          BaseStream.class,
          Iterator.class,
          Enumeration.class,
          Spliterator.class,
          DirectoryStream.class,
          InputStream.class,
          OutputStream.class,
          Reader.class,
          Writer.class,
          Channel.class);

  private static final ClassValue<Boolean> OPAQUE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isReadOnce(type)
              || (type.isHidden()
                  && Arrays.stream(type.getDeclaredMethods())
                      .noneMatch(OpaqueValues::isAGetter)) // a lambda
              || Future.class.isAssignableFrom(type)
              || CompletionStage.class.isAssignableFrom(type)
              || MethodAnswers.isPublisher(type);
        }
      };

  private static final ClassValue<Set<String>> SECRET_FIELDS =
      fieldsNamed("(?i).*(" + SecretNames.SURE + "|credentials?|token)(_?hash)?");

  private static final ClassValue<Set<String>> PASSWORD_FIELDS =
      fieldsNamed("(?i).*(" + SecretNames.SURE + "|credentials?)(_?hash)?");

  private static final Pattern COMPONENT =
      Pattern.compile(
          "Component|Service|(Rest)?Controller|Repository|Configuration.*|Singleton|ApplicationScoped");

  private OpaqueValues() {}

  /** Matching a name costs more than writing its value, so each class's are matched once. */
  private static ClassValue<Set<String>> fieldsNamed(String regex) {
    Predicate<String> matching = Pattern.compile(regex).asMatchPredicate();
    return new ClassValue<>() {
      @Override
      protected Set<String> computeValue(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
            .map(Field::getName)
            .filter(matching)
            .collect(Collectors.toUnmodifiableSet());
      }
    };
  }

  /** Whether reading a value of this type takes its content from whoever reads it next. */
  static boolean isReadOnce(Class<?> type) {
    return READ_ONCE.stream().anyMatch(kind -> kind.isAssignableFrom(type));
  }

  /** Whether values of the type hold code or work in progress, and no data that may be read. */
  public static boolean isOpaque(Class<?> type) {
    return OPAQUE.get(type);
  }

  /**
   * Whether an argument is code for a collaborator to run, of which its fields say nothing: a
   * lambda, or a class in its place.
   */
  public static boolean isCode(Class<?> type, @Nullable JavaType declared) {
    return (type.isHidden() && isOpaque(type))
        || (type.isAnonymousClass() && type.getInterfaces().length > 0)
        || (declared != null
            && declared.getRawClass().isAnnotationPresent(FunctionalInterface.class)
            && !Types.isPlatform(type)
            && !Enum.class.isAssignableFrom(type));
  }

  /**
   * Whether a sorted map or set would act otherwise without its comparator, which is code. As a
   * plain map or set it keeps its order, but not which keys count as the same.
   */
  static boolean needsItsComparator(Object value, @Nullable JavaType declared) {
    Comparator<?> order =
        value instanceof SortedMap<?, ?> map
            ? map.comparator()
            : value instanceof SortedSet<?> set ? set.comparator() : null;
    if (order == null || order.equals(Comparator.naturalOrder())) {
      return false;
    }
    return order.equals(String.CASE_INSENSITIVE_ORDER)
        || (declared != null
            && (declared.isTypeOrSubTypeOf(SortedMap.class)
                || declared.isTypeOrSubTypeOf(SortedSet.class)));
  }

  /** The method of {@code IntSupplier} and its like only sounds like one. */
  private static boolean isAGetter(Method method) {
    return PlainRecords.looksLikeAGetter(method) && !method.getName().startsWith("getAs");
  }

  /** Whether the getters of one of the JDK's classes show all of it, as few do. */
  static boolean showsItsState(Class<?> platformClass) {
    return platformClass.isRecord()
        || platformClass.getSimpleName().endsWith("SummaryStatistics")
        || Arrays.stream(platformClass.getFields())
            .anyMatch(field -> !Modifier.isStatic(field.getModifiers()));
  }

  /**
   * Whether a field that has no getter holds what must stay out of a store: a secret, or a
   * collaborator, behind which lies the rest of the application.
   */
  static boolean isWithheld(Field field, Object value, JsonMapping mapping) {
    Class<?> type = value.getClass();
    if (value instanceof CharSequence || value instanceof char[] || value instanceof byte[]) {
      return SECRET_FIELDS.get(field.getDeclaringClass()).contains(field.getName());
    }
    if (Types.isPlatform(type) && !Proxies.isOfAnInterface(type)) {
      return false;
    }
    return isACollaborator(type)
        || (!Types.sameProject(type, field.getDeclaringClass()) && mapping.writesAsABean(type));
  }

  /** Whether a class is a proxy of an interface, or is marked as a framework's component. */
  public static boolean isACollaborator(Class<?> type) {
    return Proxies.isOfAnInterface(type)
        || Arrays.stream(VariantNames.withoutProxy(type).getAnnotations())
            .map(Annotation::annotationType)
            .anyMatch(annotation -> COMPONENT.matcher(annotation.getSimpleName()).matches());
  }

  /** Whether a field holds a password by its name, be there a getter or not. */
  public static boolean isAPassword(Field field, Object value) {
    return (value instanceof CharSequence || value instanceof char[] || value instanceof byte[])
        && PASSWORD_FIELDS.get(field.getDeclaringClass()).contains(field.getName());
  }

  public static JsonNode placeholder(Class<?> type) {
    boolean unnamed = type.isHidden() || type.isAnonymousClass() || Proxies.isOfAnInterface(type);
    Class<?> named =
        unnamed && type.getInterfaces().length > 0
            ? type.getInterfaces()[0]
            : VariantNames.withoutProxy(type);
    return Json.object().put(ReservedKeys.OPAQUE, named.getName());
  }

  public static boolean isPlaceholder(JsonNode value) {
    return ReservedKeys.isOnly(ReservedKeys.OPAQUE, value);
  }

  /** Says what a placeholder stands for, and how its content can be made visible. */
  public static String explain(JsonNode placeholder) {
    String type = placeholder.path(ReservedKeys.OPAQUE).asText();
    if (type.equals(String.class.getName()) || type.startsWith("[")) {
      return "a secret, by its field's name, which solvi leaves alone";
    }
    return "a %s, which solvi cannot see into; %s"
        .formatted(
            type,
            requireNonNullElse(
                DatatypeLibrary.advice(type),
                "give it a serializer with \"mapper\", or test a small wrapper method that returns what matters"));
  }
}
