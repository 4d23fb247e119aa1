package dev.solvi.spring.internal.beans;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.Types;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationListener;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.MethodMetadata;

/**
 * A listener as the project declares it: an annotated method, a class, or a {@code @Bean} method.
 *
 * @param method null if it is the whole class
 * @param events the classes that it takes, without their type arguments
 * @param deferred whether it runs at the end of a transaction
 * @param fallback whether it then runs at once if there is none
 */
public record ListenerCode(
    Class<?> owner,
    @Nullable Method method,
    List<Class<?>> events,
    boolean deferred,
    boolean fallback) {
  private static final String DEFERRED_METHOD =
      "org.springframework.transaction.event.TransactionalEventListener";
  private static final String DEFERRED_CLASS =
      "org.springframework.transaction.event.TransactionalApplicationListener";
  private static final Pattern INTERFACES = Pattern.compile(".*ApplicationListener(Adapter)?");

  /** Whether a class is worth loading for {@link #allIn}. */
  static boolean mayBeIn(AnnotationMetadata type) {
    return type.hasAnnotatedMethods(EventListener.class.getName())
        || Stream.concat(
                ProjectIndex.parentsOf(type),
                type.getAnnotatedMethods(Bean.class.getName()).stream()
                    .map(MethodMetadata::getReturnTypeName))
            .anyMatch(INTERFACES.asMatchPredicate());
  }

  static List<ListenerCode> allIn(Class<?> type) {
    var found = new ArrayList<ListenerCode>();
    if (ApplicationListener.class.isAssignableFrom(type)) {
      found.add(of(type, null, ResolvableType.forClass(type)));
    }
    for (Method method :
        Stream.of(type.getDeclaredMethods()).sorted(comparing(Method::toString)).toList()) {
      if (AnnotatedElementUtils.hasAnnotation(method, EventListener.class)) {
        found.add(annotated(method));
      } else if (ApplicationListener.class.isAssignableFrom(method.getReturnType())) {
        found.add(of(type, method, ResolvableType.forMethodReturnType(method)));
      }
    }
    return found;
  }

  /** Describes a method with {@code @EventListener}, or with an annotation that has it. */
  public static ListenerCode annotated(Method method) {
    Class<?>[] named =
        requireNonNull(AnnotatedElementUtils.findMergedAnnotation(method, EventListener.class))
            .classes();
    MergedAnnotation<?> deferred =
        MergedAnnotations.from(method, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
            .get(DEFERRED_METHOD);
    return new ListenerCode(
        method.getDeclaringClass(),
        method,
        List.of(named.length > 0 ? named : method.getParameterTypes()),
        deferred.isPresent(),
        deferred.isPresent() && deferred.getBoolean("fallbackExecution"));
  }

  /** Describes an {@code ApplicationListener} of some type. */
  public static ListenerCode of(Class<?> owner, @Nullable Method maker, ResolvableType listener) {
    ResolvableType event = listener.as(ApplicationListener.class).getGeneric();
    Class<?> taken =
        (event.toClass() == PayloadApplicationEvent.class ? event.getGeneric() : event).toClass();
    return new ListenerCode(
        owner,
        maker,
        List.of(taken),
        Types.extendsNamed(listener.toClass(), DEFERRED_CLASS),
        false);
  }

  /** It errs towards "yes", since conditions and type arguments are left aside. */
  public boolean mayTake(Class<?> event) {
    return events.stream()
        .anyMatch(
            taken ->
                taken.isAssignableFrom(event)
                    || taken.isAssignableFrom(PayloadApplicationEvent.class));
  }

  /** Whether it takes only what Spring itself publishes, as when the application is ready. */
  public boolean isOfTheLifecycle() {
    return events.stream()
        .allMatch(
            taken ->
                taken
                    .getName()
                    .matches("org\\.springframework\\.(context|boot\\.context)\\.event\\..*"));
  }
}
