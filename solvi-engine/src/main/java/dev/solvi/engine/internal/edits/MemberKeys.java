package dev.solvi.engine.internal.edits;

import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Names members as the JVM links them. A class goes by its internal name. */
final class MemberKeys {
  private MemberKeys() {}

  static String of(String owner, String name, String descriptor) {
    return owner + "." + name + ":" + descriptor;
  }

  /** Adds the classes and members that an instruction refers to. */
  static void collect(AbstractInsnNode node, Set<String> keys) {
    if (node instanceof MethodInsnNode call) {
      add(call.owner, call.name, call.desc, keys);
    } else if (node instanceof FieldInsnNode field) {
      add(field.owner, field.name, field.desc, keys);
    } else if (node instanceof TypeInsnNode type) {
      keys.add(type.desc);
    } else if (node instanceof LdcInsnNode ldc && ldc.cst instanceof Type type) {
      keys.add(type.getInternalName());
    } else if (node instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle handle) {
          add(handle.getOwner(), handle.getName(), handle.getDesc(), keys);
        }
      }
    }
  }

  private static void add(String owner, String name, String descriptor, Set<String> keys) {
    keys.add(owner);
    keys.add(of(owner, name, descriptor));
  }
}
