package dev.solvi.internal.bind;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * The associations that one decision has come across unloaded. It hands on the content of each as
 * it was loaded, if it is told before the code can change that. Not thread-safe.
 */
@SuppressWarnings("ReferenceEquality") // equals would load them
public final class LazyLoads {
  private record Waiting(
      Object association, List<Object> additions, List<Consumer<Object>> followers) {}

  private final List<Waiting> inOrder = new ArrayList<>(0);
  private final IdentityHashMap<Object, Waiting> byAssociation = new IdentityHashMap<>(0);
  private final Consumer<Object> onNewAssociation;

  public LazyLoads(Consumer<Object> onNewAssociation) {
    this.onNewAssociation = onNewAssociation;
  }

  /**
   * Has a follower given the content of an association, once there is one.
   *
   * @return a list that keeps up with what is added to it meanwhile, which is not in that content
   */
  public List<Object> follow(Object association, Consumer<Object> follower) {
    Waiting waiting = byAssociation.get(association);
    if (waiting == null) {
      waiting = new Waiting(association, new ArrayList<>(0), new ArrayList<>(2));
      byAssociation.put(association, waiting);
      inOrder.add(waiting);
      onNewAssociation.accept(association);
    }
    waiting.followers.add(follower);
    return waiting.additions;
  }

  /** Looks at each association again. */
  public void update() {
    for (Waiting waiting : List.copyOf(inOrder)) {
      if (!LazyAssociations.isUnloaded(waiting.association)) {
        arrived(waiting, asLoaded(waiting));
        continue;
      }
      for (Object added : LazyAssociations.additionsTo(waiting.association)) {
        if (!holds(waiting.additions, added)) {
          waiting.additions.add(added);
        }
      }
    }
  }

  /** Takes an entity that has been loaded, and that its proxy does not know of yet. */
  public void entityLoaded(Object entity, Object id) {
    for (Waiting waiting : List.copyOf(inOrder)) {
      if (LazyAssociations.standsFor(waiting.association, entity, id)) {
        arrived(waiting, entity);
      }
    }
  }

  private void arrived(Waiting waiting, Object content) {
    byAssociation.remove(waiting.association);
    inOrder.removeIf(each -> each == waiting);
    waiting.followers.forEach(follower -> follower.accept(content));
  }

  private static Object asLoaded(Waiting waiting) {
    Object content = LazyAssociations.behind(waiting.association);
    return !waiting.additions.isEmpty() && content instanceof Collection<?> elements
        ? elements.stream().filter(element -> !holds(waiting.additions, element)).toList()
        : content;
  }

  private static boolean holds(List<Object> objects, Object wanted) {
    return objects.stream().anyMatch(each -> each == wanted);
  }
}
