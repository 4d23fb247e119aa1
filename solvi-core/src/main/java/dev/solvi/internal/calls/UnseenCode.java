package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Code of the project that production runs for a decision and a build does not, such as a
 * collaborator's own or an entity's callbacks. A record has its digests, so that a diff notices an
 * edit. Make one for each scope and keep it, since that reads class files.
 *
 * @param scope a kind and its arguments, with spaces between them, by which a build finds the code
 * @param digests by the simple names of the classes; empty if the scope has no code yet
 */
public record UnseenCode(String scope, Map<String, String> digests) {
  /** The note that has the digests of each scope. */
  public static final String NOTE = "solvi.unseen";

  /** Works out the digests of a scope. */
  public interface Search {
    CodeDigests run() throws ClassNotFoundException;
  }

  private static final int HELPER_DEPTH = 3;

  private static final ClassValue<Optional<UnseenCode>> OF_ENTITIES =
      new ClassValue<>() {
        @Override
        protected Optional<UnseenCode> computeValue(Class<?> type) {
          return Optional.ofNullable(EntityCode.entityOf(type))
              .flatMap(entity -> find(scopeOf(entity), entity.getClassLoader()));
        }
      };

  /** Never fails. A scope whose own class is gone has no code. */
  public static UnseenCode of(String scope, Search search) {
    try {
      return new UnseenCode(scope, search.run().byName());
    } catch (ClassNotFoundException e) {
      return new UnseenCode(scope, Map.of());
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return new UnseenCode(scope, Map.of(scope.replaceAll(".*[ .$]", ""), CodeDigests.UNKNOWN));
    }
  }

  /** Returns nothing if the class is no JPA entity. */
  public static Optional<UnseenCode> ofEntity(Class<?> type) {
    return OF_ENTITIES.get(type);
  }

  private static String scopeOf(Class<?> entity) {
    return "entity " + entity.getName() + " " + String.join(" ", StoredNames.propertiesOf(entity));
  }

  /** Returns the code of an object, if it is of the same project as a class. */
  public static Optional<UnseenCode> ofObject(Object real, Class<?> project) {
    Class<?> type = writtenClassOf(real);
    if (!Types.sameProject(type, project) || Types.isPlatform(type)) {
      return Optional.empty();
    }
    var helpers = new TreeSet<String>();
    addHelpers(real, project, HELPER_DEPTH, helpers);
    var words =
        new ArrayList<>(
            real.getClass().isHidden()
                ? List.of("lambda", type.getName(), real.getClass().getInterfaces()[0].getName())
                : List.of("class", type.getName()));
    words.addAll(helpers);
    return find(String.join(" ", words), type.getClassLoader());
  }

  /** Returns the code of a project's default method that a generated proxy runs by itself. */
  public static Optional<UnseenCode> ofDefault(Method method, Object real, Class<?> project) {
    Class<?> owner = method.getDeclaringClass();
    return method.isDefault()
            && Proxies.isProxyClass(real.getClass())
            && Types.sameProject(owner, project)
        ? find("class " + owner.getName(), owner.getClassLoader())
        : Optional.empty();
  }

  /** Looks through generated subclasses, and from a lambda to the class that it stands in. */
  private static Class<?> writtenClassOf(Object object) {
    Class<?> type =
        object.getClass().isHidden() ? object.getClass().getNestHost() : object.getClass();
    while (!Types.isPlatform(type)
        && type.getResource("/" + type.getName().replace('.', '/') + ".class") == null) {
      type = type.getSuperclass();
    }
    return type;
  }

  /** The code names the class of any other field itself. */
  private static void addHelpers(Object owner, Class<?> project, int depth, Set<String> helpers) {
    for (Class<?> type : CodeDigests.hierarchyOf(owner.getClass())) {
      for (Field field : type.getDeclaredFields()) {
        Object value = depth > 0 ? valueOf(field, owner) : null;
        if (value != null && Types.sameProject(writtenClassOf(value), project)) {
          if (value.getClass() != field.getType()) {
            helpers.add(writtenClassOf(value).getName());
          }
          addHelpers(value, project, depth - 1, helpers);
        }
      }
    }
  }

  private static @Nullable Object valueOf(Field field, Object owner) {
    try {
      return Modifier.isStatic(field.getModifiers())
              || Types.isPlatform(field.getType())
              || field.getType().isArray()
              || !field.trySetAccessible()
          ? null
          : field.get(owner);
    } catch (IllegalAccessException e) {
      return null;
    }
  }

  /** Returns the code that a scope has now; nothing if its kind is a framework's. */
  public static Optional<UnseenCode> find(String scope, ClassLoader loader) {
    List<String> words = List.of(scope.split(" ", -1));
    Search search =
        switch (words.get(0)) {
          case "entity" ->
              () ->
                  EntityCode.of(
                      Class.forName(words.get(1), false, loader),
                      words.size() > 2
                          ? new StoredNames(Set.copyOf(words.subList(2, words.size())))
                          : null);
          case "class" ->
              () ->
                  new CodeDigests(words.subList(2, words.size()))
                      .addClass(Class.forName(words.get(1), false, loader));
          case "lambda" ->
              () ->
                  new CodeDigests(words.subList(3, words.size()))
                      .addLambdas(Class.forName(words.get(1), false, loader), words.get(2));
          default -> null;
        };
    return search == null ? Optional.empty() : Optional.of(of(scope, search));
  }

  /** Returns what a decision's record has. */
  public static List<UnseenCode> allOf(Response decision) {
    var all = new ArrayList<UnseenCode>(0);
    for (Map.Entry<String, JsonNode> scope :
        Json.members(PlainJson.tree(decision.notes().get(NOTE)))) {
      var digests = new TreeMap<String, String>();
      Json.members(scope.getValue())
          .forEach(each -> digests.put(each.getKey(), each.getValue().asText()));
      all.add(new UnseenCode(scope.getKey(), digests));
    }
    return all;
  }
}
