package dev.solvi.engine.internal.coverage;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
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
 * Lets a {@link RunMonitor} count a class's steps and stop it. Unlike the {@link ProbeInserter}'s
 * probes these follow class initialisers too, where a mutant can loop like anywhere else.
 */
public final class StepCounterInserter {
  /** No report says where a mutant was stopped, so all guards share one site. */
  private static final int SITE = 0;

  private StepCounterInserter() {}

  public static RunMonitor watch() {
    var sites = new ProbeSites();
    sites.add(new ProbeSite(ProbeSite.Kind.SILENT, "", 0, "", SITE));
    // Setting up may outlast a decision's time limit, which only the watchdog can allow for.
    return new RunMonitor(sites, Duration.ZERO);
  }

  public static byte[] add(byte[] bytes) {
    try {
      return add(ClassTrees.read(bytes));
    } catch (MethodTooLargeException e) {
      return bytes; // the time limit stands behind the guards
    }
  }

  public static byte[] add(ClassNode type) {
    for (MethodNode method : type.methods) {
      InsnList code = method.instructions;
      var behind = new HashSet<AbstractInsnNode>();
      for (AbstractInsnNode node : code.toArray()) {
        if (node instanceof LabelNode) {
          behind.add(node);
        } else if (!Collections.disjoint(behind, Instructions.targets(node))) {
          code.insertBefore(node, InstructionSnippet.probe("loop", "(I)V", SITE));
        } else if (node instanceof MethodInsnNode call && GeneratedCode.endsTheJvm(call)) {
          code.insertBefore(node, InstructionSnippet.probe("exit", "(I)V", SITE));
        }
      }
      if (code.size() > 0) {
        code.insert(InstructionSnippet.probe("step", "(I)V", SITE));
      }
    }
    return ClassTrees.write(type);
  }
}
