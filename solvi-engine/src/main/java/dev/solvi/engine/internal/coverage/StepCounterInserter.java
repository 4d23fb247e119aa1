package dev.solvi.engine.internal.coverage;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.InstructionSnippet;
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
 * Inserts only the probes that let a {@link CoverageMonitor} count steps and stop a run. Unlike
 * those of {@link ProbeInserter} they are active in static initialisers, where a mutant can loop
 * too.
 */
public final class StepCounterInserter {
  /** No report says where a mutant was stopped, so all probes share one site. */
  private static final int SITE = 0;

  private StepCounterInserter() {}

  public static CoverageMonitor newMonitor() {
    var sites = new ProbeSites();
    sites.add(new ProbeSite(ProbeSite.Kind.OFF_PATH, "", 0, "", SITE));
    // No time limit: setting up may take longer than a decision, and the watchdog allows for that.
    return new CoverageMonitor(sites, Duration.ZERO);
  }

  public static byte[] instrument(byte[] bytes) {
    try {
      return instrument(ClassTrees.read(bytes));
    } catch (MethodTooLargeException e) {
      return bytes; // the watchdog still stops it
    }
  }

  public static byte[] instrument(ClassNode type) {
    insert(type);
    return ClassTrees.write(type);
  }

  public static void insert(ClassNode type) {
    for (MethodNode method : type.methods) {
      InsnList code = method.instructions;
      var earlierLabels = new HashSet<AbstractInsnNode>();
      for (AbstractInsnNode node : code.toArray()) {
        if (node instanceof LabelNode) {
          earlierLabels.add(node);
        } else if (!Collections.disjoint(earlierLabels, Instructions.targets(node))) {
          code.insertBefore(node, InstructionSnippet.of().call(Probe.class, "loop", SITE));
        } else if (node instanceof MethodInsnNode call && GeneratedCode.endsTheJvm(call)) {
          code.insertBefore(node, InstructionSnippet.of().call(Probe.class, "exit", SITE));
        }
      }
      if (code.size() > 0) {
        code.insert(InstructionSnippet.of().call(Probe.class, "step", SITE));
      }
    }
  }
}
