package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.Types;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Knows the collaborators that keep entities. Such a store takes an entity for its id, and sees
 * what the code has changed in its own without being told, as JPA flushes before a query.
 */
final class EntityStores {
  private static final Pattern NAMES =
      Pattern.compile(".*(Repository|Repo|Dao|DAO|EntityManager|Session|Query)");
  private static final Pattern BY_KEY = Pattern.compile("(find|get|getReference|exists)(ById)?");

  private static final ClassValue<Set<Class<?>>> HANDED_OUT =
      new ClassValue<>() {
        @Override
        protected Set<Class<?>> computeValue(Class<?> type) {
          var entities = new HashSet<Class<?>>();
          for (Method method : type.isInterface() ? type.getMethods() : type.getDeclaredMethods()) {
            addEntities(Types.of(method.getGenericReturnType(), method, type), entities, 0);
          }
          return entities;
        }
      };

  /** Enough for a future of a page of entities. A type may be among its own parameters. */
  private static final int MAX_DEPTH = 3;

  private EntityStores() {}

  private static void addEntities(JavaType type, Set<Class<?>> found, int depth) {
    if (!Types.isPlatform(type.getRawClass()) && Entities.idOf(type.getRawClass()) != null) {
      found.add(type.getRawClass());
    } else if (depth < MAX_DEPTH) {
      type.getBindings().getTypeParameters().forEach(part -> addEntities(part, found, depth + 1));
    }
  }

  static boolean isOne(Class<?> collaborator) {
    return !HANDED_OUT.get(collaborator).isEmpty()
        || NAMES.matcher(collaborator.getSimpleName()).matches();
  }

  /** Whether it is a read whose answer may depend on the fields of a store's entities. */
  static boolean isAQuery(WatchedMethod method) {
    return method.effect() == CallEffect.READ
        && isOne(method.collaborator().type())
        && !BY_KEY.matcher(method.method().getName()).matches();
  }

  /** A store whose types name no entity may keep any. */
  static boolean keeps(Class<?> store, Object entity) {
    Set<Class<?>> own = HANDED_OUT.get(store);
    return own.isEmpty() || own.stream().anyMatch(type -> type.isInstance(entity));
  }
}
