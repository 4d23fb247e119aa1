package dev.solvi.regions.internal.machine;

import static org.objectweb.asm.Opcodes.*;

import dev.solvi.regions.internal.machine.InstructionCoverage.Marks;
import java.lang.reflect.Executable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The code of a decision that no run reached although the solver never ruled it out: behind a
 * condition that a stub or a setting decides, in a lambda that nothing called, or in a handler.
 */
public final class UninterpretedCode {
  /** Consecutive instructions, as {@link InterpretedCodeText} prints them. */
  public record Block(String where, List<String> instructions) {}

  private final ProgramCode program;
  private final Collection<Object> settings;
  private final Map<InterpretedMethod, BitSet> unreached = new LinkedHashMap<>();
  private final Deque<InterpretedBranchSite> pending = new ArrayDeque<>();
  private final Set<String> constantConditions = new LinkedHashSet<>();

  public UninterpretedCode(ProgramCode program, InstructionCoverage coverage) {
    this.program = program;
    this.settings = coverage.settings();
    for (Map.Entry<InterpretedMethod, Marks> method : coverage.methods().entrySet()) {
      if (program.isOwn(method.getKey().owner())) {
        findEntryPoints(method.getKey(), method.getValue());
      }
    }
    while (!pending.isEmpty()) {
      visit(pending.pop());
    }
  }

  /** Returns the lines with a condition that has one outcome, regardless of the input. */
  public Set<String> constantConditions() {
    return constantConditions;
  }

  public List<Block> blocks() {
    var blocks = new ArrayList<Block>();
    unreached.forEach(
        (code, bits) -> {
          for (int from = bits.nextSetBit(0); from >= 0; ) {
            int to = bits.nextClearBit(from);
            List<String> instructions =
                new InterpretedCodeText(program, code, settings).of(from, to);
            if (!instructions.isEmpty()) {
              blocks.add(new Block(code.where(code.nextInstruction(from)), instructions));
            }
            from = bits.nextSetBit(to);
          }
        });
    return blocks;
  }

  private void findEntryPoints(InterpretedMethod code, Marks own) {
    for (int index : own.run().stream().toArray()) {
      AbstractInsnNode instruction = code.at(index);
      if (instruction instanceof InvokeDynamicInsnNode) {
        calleeOf(instruction, code).ifPresent(lambda -> pending.add(lambda.site(0)));
      } else if (!own.symbolic().get(index) && !InterpretedMethod.asksALogger(instruction)) {
        List<Integer> successors = successors(code, index);
        if (successors.size() > 1
            && successors.stream().anyMatch(successor -> !program.hasRun(code, successor))) {
          constantConditions.add(code.where(index));
          successors.forEach(successor -> pending.add(code.site(successor)));
        }
      }
    }
    // javac's own handlers catch everything.
    code.method().tryCatchBlocks.stream()
        .filter(block -> block.type != null && !block.type.equals("java/lang/Throwable"))
        .filter(block -> program.hasRun(code, code.indexOf(block.start)))
        .forEach(block -> pending.add(code.site(code.indexOf(block.handler))));
  }

  private void visit(InterpretedBranchSite site) {
    InterpretedMethod code = site.code();
    int index = site.index();
    if (code == null || program.hasRun(code, index)) {
      return;
    }
    BitSet bits = unreached.computeIfAbsent(code, unused -> new BitSet());
    if (!bits.get(index)) {
      bits.set(index);
      successors(code, index).forEach(successor -> pending.add(code.site(successor)));
      calleeOf(code.at(index), code).ifPresent(callee -> pending.add(callee.site(0)));
    }
  }

  /** Returns the instructions that can follow one, except a default that javac added. */
  private static List<Integer> successors(InterpretedMethod code, int index) {
    AbstractInsnNode instruction = code.at(index);
    int opcode = instruction.getOpcode();
    if (instruction instanceof JumpInsnNode jump) {
      int target = code.indexOf(jump.label);
      return opcode == GOTO ? List.of(target) : List.of(index + 1, target);
    }
    if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      InterpretedSwitch table = InterpretedSwitch.of(instruction);
      return Stream.concat(table.labels().stream(), Stream.of(table.otherwise()))
          .map(code::indexOf)
          .filter(target -> !code.isAnImpossibleDefault(target))
          .toList();
    }
    boolean leaves = opcode == ATHROW || (opcode >= IRETURN && opcode <= RETURN);
    return leaves ? List.of() : List.of(index + 1);
  }

  private Optional<InterpretedMethod> calleeOf(
      AbstractInsnNode instruction, InterpretedMethod caller) {
    try {
      Executable callee = null;
      if (instruction instanceof MethodInsnNode call) {
        callee = caller.callee(call);
      } else if (instruction instanceof InvokeDynamicInsnNode call
          && call.bsm.getOwner().endsWith("/LambdaMetafactory")
          && call.bsmArgs[1] instanceof Handle body) {
        callee =
            InterpreterMemberResolver.member(
                body.getOwner(), body.getName(), body.getDesc(), caller.owner());
      }
      return Optional.ofNullable(callee)
          .filter(each -> program.isOwn(each.getDeclaringClass()))
          .flatMap(program::codeOf);
    } catch (InterpreterAbort | LinkageError missing) {
      return Optional.empty();
    }
  }
}
