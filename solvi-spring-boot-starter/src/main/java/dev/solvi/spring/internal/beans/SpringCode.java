package dev.solvi.spring.internal.beans;

import dev.solvi.internal.calls.CodeDigests;
import dev.solvi.internal.calls.UnseenCode;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Finds the project's code that Spring and its libraries run out of a build's sight. Production and
 * a build both look among the class files, so code that has been added is found too. Thread-safe.
 */
public final class SpringCode {
  /** What the arguments of a scope stand for. Its first is always the root packages. */
  public enum Kind {
    /** A class with all its methods. */
    BEAN,
    /** The lambdas of an interface in a class. */
    CALLBACK,
    /** What stands behind an interface that a framework implements: fragments and fallbacks. */
    BEHIND,
    /** The converters, interceptors and callbacks that apply to any entity. */
    PERSISTENCE,
    /** A named query. */
    QUERY,
    /** The listeners of an event that run at the end of a transaction. */
    DEFERRED,
    /** All listeners of an event that a collaborator or a library has published. */
    LISTENERS,
    /** All listeners of an event that the decision has published, and that ran unwatched. */
    PUBLICATION,
    /** The formats of the fields in a result. */
    FORMATS,
    /** The HTTP status that an exception is answered with. */
    STATUS
  }

  private static final Pattern PERSISTENCE_HOOKS =
      Pattern.compile(
          "org\\.hibernate\\.(\\w*Interceptor|event\\.spi\\.\\w+|context\\.spi\\.\\w+)"
              + "|org\\.springframework\\.data\\..*(Callback|AuditorAware|DateTimeProvider|ingConverter)");
  private static final Pattern CLIENT_HOOKS =
      Pattern.compile("feign\\..*|org\\.apache\\.ibatis\\.(type|plugin)\\..*");
  private static final Pattern NAMED_QUERIES =
      Pattern.compile(
          "(jakarta\\.persistence|org\\.hibernate\\.annotations)\\.Named\\w*Quer(y|ies)");

  private final String roots;
  private final ClassLoader files;
  private final Supplier<ProjectIndex> index;
  private final Supplier<List<ListenerCode>> listeners;
  private final Map<List<?>, UnseenCode> known = new ConcurrentHashMap<>();

  /** Takes the root packages with commas between them, and the loader of the main classes. */
  public SpringCode(String roots, ClassLoader files) {
    this.roots = roots;
    this.files = files;
    this.index = SingletonSupplier.of(() -> new ProjectIndex(List.of(roots.split(",", -1)), files));
    this.listeners =
        SingletonSupplier.of(
            () ->
                classes(ListenerCode::mayBeIn)
                    .flatMap(type -> ListenerCode.allIn(type).stream())
                    .toList());
  }

  /** Returns the name by which a record has some code. */
  public static String scope(Kind kind, String roots, String... arguments) {
    return (Names.word(kind) + " " + roots + " " + String.join(" ", arguments)).strip();
  }

  /** Returns today's code for a record's scope; null if that is none of these. */
  public static @Nullable UnseenCode find(String scope, Function<String, SpringCode> byRoots) {
    String[] words = scope.split(" ", -1);
    return Stream.of(Kind.values())
        .filter(kind -> words.length > 1 && Names.word(kind).equals(words[0]))
        .findFirst()
        .map(kind -> byRoots.apply(words[1]).of(kind, Arrays.copyOfRange(words, 2, words.length)))
        .orElse(null);
  }

  /** Reads the class files the first time that it is asked for a scope. */
  public UnseenCode of(Kind kind, String... arguments) {
    return known.computeIfAbsent(
        List.of(kind, List.of(arguments)),
        unused -> UnseenCode.of(scope(kind, roots, arguments), () -> digests(kind, arguments)));
  }

  /** Returns the code of a class of the project, which may be a lambda's. */
  public UnseenCode ofClass(Class<?> type) {
    return type.isHidden()
        ? of(Kind.CALLBACK, type.getNestHost().getName(), type.getInterfaces()[0].getName())
        : of(Kind.BEAN, ClassUtils.getUserClass(type).getName());
  }

  /** Returns the formats in a method's result; nothing if no part of it is likely to get one. */
  public List<UnseenCode> ofTheResult(Method method) {
    List<String> classes;
    try {
      classes = ReplyCode.formattable(ResolvableType.forMethodReturnType(method), index.get()::has);
    } catch (LinkageError | TypeNotPresentException e) {
      return List.of(); // no mapper can send such a result either
    }
    return classes.isEmpty()
        ? List.of()
        : List.of(of(Kind.FORMATS, classes.toArray(String[]::new)));
  }

  /** Returns the project's listeners that may take an event. */
  public List<ListenerCode> listenersOf(Class<?> event) {
    return listeners.get().stream().filter(each -> each.mayTake(event)).toList();
  }

  private CodeDigests digests(Kind kind, String[] arguments) throws ClassNotFoundException {
    return switch (kind) {
      case BEAN -> whole(List.of(load(arguments[0])));
      case CALLBACK ->
          givenTo(List.of(load(arguments[0]))).addLambdas(load(arguments[0]), arguments[1]);
      case BEHIND -> behind(load(arguments[0]));
      case PERSISTENCE -> whole(classes(SpringCode::isAPersistenceHook).toList());
      case QUERY -> query(String.join(" ", arguments));
      case DEFERRED ->
          ofListeners(
              listenersOf(load(arguments[0])).stream().filter(ListenerCode::deferred).toList());
      case LISTENERS, PUBLICATION -> ofListeners(listenersOf(load(arguments[0])));
      case FORMATS -> ReplyCode.formats(arguments, files);
      case STATUS ->
          ReplyCode.status(
              load(arguments[0]), classes(type -> type.hasAnnotatedMethods(ReplyCode.HANDLER)));
    };
  }

  private static boolean isAPersistenceHook(AnnotationMetadata type) {
    Map<String, Object> converter = type.getAnnotationAttributes("jakarta.persistence.Converter");
    return (converter != null && Boolean.TRUE.equals(converter.get("autoApply")))
        || Stream.concat(ProjectIndex.parentsOf(type), type.getAnnotationTypes().stream())
            .anyMatch(PERSISTENCE_HOOKS.asMatchPredicate());
  }

  private CodeDigests behind(Class<?> generated) {
    var names = new TreeSet<String>();
    addImplementations(generated, names);
    if (!CollaboratorBeans.isRepository(generated)) {
      names.addAll(
          index
              .get()
              .where(
                  type -> ProjectIndex.parentsOf(type).anyMatch(CLIENT_HOOKS.asMatchPredicate())));
    }
    return whole(classes(type -> names.contains(type.getClassName())).toList());
  }

  private void addImplementations(Class<?> type, Set<String> names) {
    if (index.get().has(type)) {
      String conventional = ".*[.$]" + Pattern.quote(type.getSimpleName()) + "Impl";
      names.addAll(index.get().where(each -> each.getClassName().matches(conventional)));
      names.addAll(index.get().implementationsOf(type.getName()));
      Stream.of(type.getInterfaces()).forEach(parent -> addImplementations(parent, names));
    }
  }

  private CodeDigests query(String name) {
    var digests = new CodeDigests(List.of());
    classes(type -> type.getAnnotationTypes().stream().anyMatch(NAMED_QUERIES.asMatchPredicate()))
        .flatMap(type -> MergedAnnotations.from(type).stream())
        .filter(each -> NAMED_QUERIES.matcher(each.getType().getName()).matches())
        .filter(each -> each.getValue("name").filter(name::equals).isPresent())
        .map(MergedAnnotation::synthesize)
        .forEach(query -> digests.addText(name, CodeDigests.textOf(query)));
    try {
      for (String store : List.of("jpa", "jdbc", "mongo")) {
        String file = "META-INF/" + store + "-named-queries.properties";
        digests.addText(
            name, PropertiesLoaderUtils.loadAllProperties(file, files).getProperty(name, ""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return digests;
  }

  private CodeDigests ofListeners(List<ListenerCode> some) {
    CodeDigests digests = givenTo(some.stream().<Class<?>>map(ListenerCode::owner).toList());
    for (ListenerCode listener : some) {
      Method method = listener.method();
      if (method == null) {
        digests.addClass(listener.owner());
      } else {
        digests.addMembers(listener.owner(), List.of(method));
      }
    }
    return digests;
  }

  private CodeDigests whole(List<Class<?>> types) {
    CodeDigests digests = givenTo(types);
    types.forEach(digests::addClass);
    return digests;
  }

  /** A call through a field may land in any of the project's classes that the field can hold. */
  private CodeDigests givenTo(List<Class<?>> types) {
    var helpers = new TreeSet<String>();
    var seen = new HashSet<Class<?>>();
    var waiting = new ArrayDeque<>(types);
    while (!waiting.isEmpty()) {
      Class<?> type = waiting.remove();
      if (index.get().has(type) && seen.add(type)) {
        for (String name : index.get().implementationsOf(type.getName())) {
          helpers.add(name);
          waiting.add(ClassUtils.resolveClassName(name, files));
        }
        ReflectionUtils.doWithFields(
            type,
            field -> {
              waiting.add(field.getType());
              Stream.of(ResolvableType.forField(field).getGenerics())
                  .forEach(each -> waiting.add(each.toClass()));
            });
      }
    }
    return new CodeDigests(helpers);
  }

  private Stream<Class<?>> classes(Predicate<AnnotationMetadata> test) {
    return index.get().where(test).stream().map(name -> ClassUtils.resolveClassName(name, files));
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, files);
  }
}
