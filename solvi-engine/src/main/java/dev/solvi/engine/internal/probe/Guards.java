package dev.solvi.engine.internal.probe;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lets a {@link Watch} count a class's steps and stop it. Unlike the {@link Weaver}'s probes these
 * follow class initialisers too, where a mutant can loop like anywhere else.
 */
final class Guards {
  /** No report says where a mutant was stopped, so all guards share one site. */
  private static final int SITE = 0;

  private Guards() {}

  static Watch watch() {
    var sites = new Sites();
    sites.add(new Site(Site.Kind.SILENT, "", 0, "", SITE));
    // Setting up may outlast a decision's time limit, which only the watchdog can allow for.
    return new Watch(sites, Duration.ZERO);
  }

  static byte[] add(byte[] bytes) {
    try {
      return add(Bytecode.read(bytes));
    } catch (MethodTooLargeException e) {
      return bytes; // the time limit stands behind the guards
    }
  }

  static byte[] add(ClassNode type) {
    for (MethodNode method : type.methods) {
      InsnList code = method.instructions;
      var behind = new HashSet<AbstractInsnNode>();
      for (AbstractInsnNode node : code.toArray()) {
        if (node instanceof LabelNode) {
          behind.add(node);
        } else if (!Collections.disjoint(behind, Instructions.targets(node))) {
          code.insertBefore(node, Snippet.probe("loop", "(I)V", SITE));
        } else if (node instanceof MethodInsnNode call && Plumbing.endsTheJvm(call)) {
          code.insertBefore(node, Snippet.probe("exit", "(I)V", SITE));
        }
      }
      if (code.size() > 0) {
        code.insert(Snippet.probe("step", "(I)V", SITE));
      }
    }
    return Bytecode.write(type);
  }
}
