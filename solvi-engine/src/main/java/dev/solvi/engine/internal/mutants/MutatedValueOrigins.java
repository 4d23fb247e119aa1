package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Finds the instructions that made a value, through variables, copies and boxing. */
final class MutatedValueOrigins {
  private final ClassNode type;
  private final MethodNode method;
  private @Nullable Frame<SourceValue> @Nullable [] frames;

  MutatedValueOrigins(ClassNode type, MethodNode method) {
    this.type = type;
    this.method = method;
  }

  /** Returns all that may have made the value on top of the stack at an instruction. */
  Set<AbstractInsnNode> ofOperand(AbstractInsnNode node) {
    Frame<SourceValue> frame = frames()[method.instructions.indexOf(node)];
    return frame == null ? Set.of() : frame.getStack(frame.getStackSize() - 1).insns;
  }

  private @Nullable Frame<SourceValue>[] frames() {
    try {
      if (frames == null) {
        frames = new Analyzer<>(new OriginInterpreter()).analyze(type.name, method);
      }
      return frames;
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException(type.name + "." + method.name + " is not valid code", e);
    }
  }

  private static final class OriginInterpreter extends SourceInterpreter {
    OriginInterpreter() {
      super(Opcodes.ASM9);
    }

    /** A parameter needs an origin too, or a merge with another value would lose it. */
    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new InsnNode(Opcodes.NOP));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue naryOperation(AbstractInsnNode node, List<? extends SourceValue> values) {
      SourceValue result = super.naryOperation(node, values);
      return node instanceof MethodInsnNode call
              && GeneratedCode.isBoxing(call)
              && values.size() == 1
          ? new SourceValue(result.size, values.get(0).insns)
          : result;
    }
  }
}
