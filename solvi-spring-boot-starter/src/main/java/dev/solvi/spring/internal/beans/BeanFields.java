package dev.solvi.spring.internal.beans;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.spring.internal.clients.ClientWatching;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Replaces what the fields of a project bean, and of the helpers that it has made, hold of the
 * outside world. So a client is found wherever it was made, and the beans that libraries use stay
 * as they are.
 */
public final class BeanFields {
  private static final int DEPTH = 3;

  private record Slot(Object owner, Field field, Object value) {
    @SuppressWarnings("ReferenceEquality")
    void set(Object replacement) {
      // Not even reflection sets a field of a record or a lambda.
      if (replacement != value
          && !owner.getClass().isRecord()
          && !owner.getClass().isHidden()
          && field.getType().isInstance(replacement)) {
        ReflectionUtils.setField(field, owner, replacement);
      }
    }
  }

  private final ProjectPackages project;
  private final ClientWatching clients;
  private final BiFunction<Class<?>, Object, Object> others;
  private final Set<Class<?>> beanClasses = ConcurrentHashMap.newKeySet();

  /**
   * Takes what watches the clients.
   *
   * @param others is given any other field's type and value, and returns what it is to hold
   */
  public BeanFields(
      ProjectPackages project,
      ClientWatching clients,
      BiFunction<Class<?>, Object, Object> others) {
    this.project = project;
    this.clients = clients;
    this.others = others;
  }

  public void watch(String beanName, Object bean) {
    beanClasses.add(bean.getClass());
    var slots = new ArrayList<Slot>();
    collect(bean, DEPTH, slots, Collections.newSetFromMap(new IdentityHashMap<>()));
    List<Slot> ofClients =
        slots.stream().filter(slot -> ClientWatching.isClient(slot.value().getClass())).toList();
    for (Slot slot : slots) {
      slot.set(
          ClientWatching.isClient(slot.value().getClass())
              ? clients.watch(
                  ofClients.size() == 1 ? beanName : slot.field().getName(), slot.value())
              : others.apply(slot.field().getType(), slot.value()));
    }
  }

  private void collect(Object owner, int depth, List<Slot> slots, Set<Object> seen) {
    if (depth == 0 || !seen.add(owner)) {
      return;
    }
    ReflectionUtils.doWithFields(
        owner.getClass(),
        field -> {
          Object value = field.get(owner);
          if (value != null && isHelper(value)) {
            collect(value, depth - 1, slots, seen);
          } else if (value != null && !project.has(field.getType())) {
            slots.add(new Slot(owner, field, value));
          }
        },
        field ->
            !Modifier.isStatic(field.getModifiers())
                && !field.getType().isPrimitive()
                && !field.getName().startsWith("CGLIB$")
                && field.trySetAccessible());
  }

  private boolean isHelper(Object value) {
    return project.has(value.getClass())
        && !beanClasses.contains(value.getClass())
        && !ClientWatching.isClient(value.getClass())
        && !AopUtils.isAopProxy(value)
        && !Proxies.isProxyClass(value.getClass());
  }
}
