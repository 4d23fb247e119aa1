package dev.solvi.spring.internal.beans;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Makes what a decision leaves for the end of its transaction a write of that decision, with the
 * values that it was given. A build does not run it, so production notes its code too.
 */
public final class Synchronizations {
  private static final boolean HAS_TRANSACTIONS =
      ClassUtils.isPresent(
          "org.springframework.transaction.TransactionStatus",
          Synchronizations.class.getClassLoader());
  private static final int DEPTH = 4;

  /** Those that have been dealt with. As one of them, it lasts as long as their transaction. */
  private static final class Known implements TransactionSynchronization {
    private final Set<Object> all = Collections.newSetFromMap(new IdentityHashMap<>());

    static boolean add(Object synchronization) {
      for (TransactionSynchronization each :
          TransactionSynchronizationManager.getSynchronizations()) {
        if (each instanceof Known known) {
          return known.all.add(synchronization);
        }
      }
      var known = new Known();
      TransactionSynchronizationManager.registerSynchronization(known);
      return known.all.add(synchronization);
    }
  }

  private final ProjectPackages project;
  private final ConfigurableListableBeanFactory beans;
  private final @Nullable SpringCode code;

  private final Map<Class<?>, Boolean> ofBeans = new ConcurrentHashMap<>();

  /** The code is null in a build. */
  public Synchronizations(
      ProjectPackages project, ConfigurableListableBeanFactory beans, @Nullable SpringCode code) {
    this.project = project;
    this.beans = beans;
    this.code = code;
  }

  /** Tells the running decision, if there is one, of those that are new. */
  public void note() {
    for (Object each : registered()) {
      if (Known.add(each) && CurrentCalls.handler() != null) {
        var values = new ArrayList<@Nullable Object>();
        collect(each, DEPTH, values);
        TransactionEnds.afterwards(values);
      }
    }
  }

  /** Makes a call to a collaborator. What that registers is a part of its own code. */
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object besides(CallHandler.LiveCall call) throws Throwable {
    List<?> before = registered();
    try {
      return call.proceed();
    } finally {
      for (Object each : registered()) {
        if (before.stream().noneMatch(old -> old == each)) {
          Known.add(each);
        }
      }
    }
  }

  private List<?> registered() {
    if (!HAS_TRANSACTIONS || !TransactionSynchronizationManager.isSynchronizationActive()) {
      return List.of();
    }
    List<?> all = TransactionSynchronizationManager.getSynchronizations();
    return all.stream().filter(each -> project.has(each.getClass())).toList();
  }

  private void collect(Object work, int depth, List<@Nullable Object> values) {
    values.add(ClassUtils.getShortName(work.getClass())); // of a lambda, its host's
    if (code != null) {
      CurrentCalls.ranUnseen(List.of(code.ofClass(work.getClass())));
    }
    ReflectionUtils.doWithFields(
        work.getClass(),
        field -> {
          Object value = field.get(work);
          if (value != null && depth > 0 && isWork(value)) {
            collect(value, depth - 1, values);
          } else if (isData(field.getType())
              || (value != null && field.getType() == Object.class && isData(value.getClass()))) {
            values.add(value);
          }
        },
        field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
  }

  private boolean isWork(Object value) {
    Class<?> type = value.getClass();
    return project.has(type)
        && (type.isHidden() || type.isAnonymousClass() || value instanceof Runnable)
        && !isABean(type);
  }

  private boolean isData(Class<?> type) {
    if (project.has(type)) {
      return !isABean(type) && (!type.isInterface() || type.isSealed());
    }
    return type.isPrimitive()
        || type.isArray()
        || Types.isImmutable(type)
        || Stream.of(Collection.class, Map.class, Optional.class, Date.class)
            .anyMatch(each -> each.isAssignableFrom(type));
  }

  private boolean isABean(Class<?> type) {
    return !type.isHidden()
        && ofBeans.computeIfAbsent(
            ClassUtils.getUserClass(type),
            own -> beans.getBeanNamesForType(own, true, false).length > 0);
  }
}
