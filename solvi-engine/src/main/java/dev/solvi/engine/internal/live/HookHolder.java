package dev.solvi.engine.internal.live;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import javax.net.SocketFactory;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * The JDK's classes cannot see the engine's. So hooks find their listeners in the fields of a class
 * that is defined inside {@code java.base}. Adding a jar to the boot class path would do too, but
 * makes the JVM warn and stop sharing classes.
 */
final class HookHolder {
  private HookHolder() {}

  /** Returns an internal name that is unique, since a JVM may have several copies of the engine. */
  static String nameFor(Class<?> hooks) {
    return "javax/net/SolviHooks".concat(Integer.toHexString(System.identityHashCode(hooks)));
  }

  /** Defines the class, with a static field of one type for each listener. */
  static void define(Instrumentation jvm, String name, String type, Map<String, ?> listeners)
      throws ReflectiveOperationException {
    var writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    for (String field : listeners.keySet()) {
      writer.visitField(
          Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, field, "L" + type + ";", null, null);
    }
    jvm.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of(SocketFactory.class.getPackageName(), Set.of(HookHolder.class.getModule())),
        Set.of(),
        Map.of());
    Class<?> holder =
        MethodHandles.privateLookupIn(SocketFactory.class, MethodHandles.lookup())
            .defineClass(writer.toByteArray());
    for (Map.Entry<String, ?> listener : listeners.entrySet()) {
      holder.getField(listener.getKey()).set(null, listener.getValue());
    }
  }
}
