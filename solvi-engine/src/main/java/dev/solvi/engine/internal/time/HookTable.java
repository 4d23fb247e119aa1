package dev.solvi.engine.internal.time;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the hook that {@link Replaces} a method of the JDK. */
final class HookTable {
  private static final Map<String, Handle> HOOKS = read();

  private HookTable() {}

  static @Nullable Handle find(String owner, String name, String descriptor) {
    // The compiler names the class by which the code calls a static method.
    boolean inherited = owner.equals("java/util/GregorianCalendar") && name.equals("getInstance");
    return HOOKS.get((inherited ? "java/util/Calendar" : owner) + "." + name + descriptor);
  }

  private static Map<String, Handle> read() {
    var hooks = new HashMap<String, Handle>();
    for (Class<?> type : List.of(JavaTimeHooks.class, OldTimeHooks.class, ChanceHooks.class)) {
      for (Method hook : type.getDeclaredMethods()) {
        Replaces replaced = hook.getAnnotation(Replaces.class);
        if (replaced != null) {
          hooks.put(
              keyOf(hook, replaced),
              new Handle(
                  Opcodes.H_INVOKESTATIC,
                  Type.getInternalName(type),
                  hook.getName(),
                  Type.getMethodDescriptor(hook),
                  false));
        }
      }
    }
    return Map.copyOf(hooks);
  }

  private static String keyOf(Method hook, Replaces replaced) {
    Type[] parameters = Type.getArgumentTypes(hook);
    return Type.getInternalName(replaced.in() == void.class ? hook.getReturnType() : replaced.in())
        + "."
        + replaced.value()
        + Type.getMethodDescriptor(
            replaced.value().equals("<init>") ? Type.VOID_TYPE : Type.getReturnType(hook),
            Arrays.copyOfRange(parameters, replaced.onInstance() ? 1 : 0, parameters.length));
  }
}
