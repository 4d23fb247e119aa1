package dev.solvi.engine.internal.live;

import dev.solvi.engine.internal.agent.JvmAgent;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Puts the hooks into the classes that are loaded, and into those that will be. This waits for the
 * first guarded run, so a build with only cases pays nothing.
 *
 * <p>The JDK's classes cannot see the engine's. So the hooks find the listener in a field of a
 * class that is defined inside {@code java.base}. Adding a jar to the boot class path would do too,
 * but makes the JVM warn and stop sharing classes.
 */
final class LiveHooks implements ClassFileTransformer {
  /** Unique, since a JVM may have several copies of the engine. */
  private static final String HOLDER =
      "javax/net/SolviHooks".concat(Integer.toHexString(System.identityHashCode(LiveHooks.class)));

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
      publish(jvm, new HookListener());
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

  private static void publish(Instrumentation jvm, HookListener listener)
      throws ReflectiveOperationException {
    var holder = new ClassWriter(0);
    holder.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, HOLDER, null, "java/lang/Object", null);
    holder.visitField(
        Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC,
        HookInserter.FIELD,
        "L" + HookInserter.LISTENER + ";",
        null,
        null);
    jvm.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of(SocketFactory.class.getPackageName(), Set.of(LiveHooks.class.getModule())),
        Set.of(),
        Map.of());
    MethodHandles.privateLookupIn(SocketFactory.class, MethodHandles.lookup())
        .defineClass(holder.toByteArray())
        .getField(HookInserter.FIELD)
        .set(null, listener);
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
