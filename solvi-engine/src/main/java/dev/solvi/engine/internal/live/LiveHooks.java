package dev.solvi.engine.internal.live;

import dev.solvi.engine.internal.agent.JvmAgent;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts the hooks into the classes that are loaded, and into those that will be. This waits for the
 * first guarded run, so a build with only cases pays nothing.
 */
final class LiveHooks implements ClassFileTransformer {
  private static final String HOLDER = HookHolder.nameFor(LiveHooks.class);

  private static volatile boolean tried;
  private static volatile boolean complete = true;

  private LiveHooks() {}

  /** Returns whether every effect can be stopped. */
  static boolean install() {
    if (!tried) {
      installOnce();
    }
    return complete;
  }

  private static synchronized void installOnce() {
    if (tried) {
      return;
    }
    try {
      Instrumentation jvm = JvmAgent.get().orElseThrow();
      HookHolder.define(
          jvm, HOLDER, HookInserter.LISTENER, Map.of(HookInserter.FIELD, new HookListener()));
      // The transformer must not be the first to need its own classes.
      var unused = HookSite.of("java/lang/Object");
      JvmAgent.addTransformer(jvm, new LiveHooks());
      var loaded = new ArrayList<Class<?>>();
      for (Class<?> type : jvm.getAllLoadedClasses()) {
        if (!HookSite.of(type.getName().replace('.', '/')).isEmpty()
            && jvm.isModifiableClass(type)) {
          loaded.add(type);
        }
      }
      jvm.retransformClasses(loaded.toArray(new Class<?>[0]));
    } catch (ReflectiveOperationException
        | UnmodifiableClassException
        | RuntimeException
        | LinkageError e) {
      complete = false;
    }
    tried = true;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    List<HookSite> sites = className == null ? List.of() : HookSite.of(className);
    if (sites.isEmpty()) {
      return null;
    }
    boolean needed = sites.get(0).event().isAnEffect();
    try {
      // A later JDK may have renamed a method, and must not pass for guarded then.
      return HookInserter.insert(original, sites, HOLDER, needed && loader == null);
    } catch (RuntimeException | LinkageError e) {
      if (needed) {
        complete = false;
      }
      return null;
    }
  }
}
