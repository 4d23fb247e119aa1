package dev.solvi.regions.internal.machine;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.solvi.regions.internal.machine.Coverage.Marks;
import java.lang.reflect.Executable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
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
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * A decision's code that no run in its build came to, though the solver never ruled it out: what
 * lies behind a condition that a stub or a setting decides, in a lambda that nothing called, or in
 * a handler.
 */
public final class Untried {
  /** Instructions in a row, spelt so that the same source reads alike in another build. */
  public record Passage(String where, List<String> spelling) {}

  private final Program program;

  private final Map<Code, BitSet> untried = new LinkedHashMap<>();
  private final Deque<Site> ahead = new ArrayDeque<>();
  private final Set<String> settled = new LinkedHashSet<>();

  public Untried(Program program, Coverage coverage) {
    this.program = program;
    coverage
        .methods()
        .forEach(
            (code, own) -> {
              if (program.isOwn(code.owner())) {
                findEntrances(code, own);
              }
            });
    while (!ahead.isEmpty()) {
      visit(ahead.pop());
    }
  }

  /** Returns the lines with a condition that goes one way, and not because of the input. */
  public Set<String> settled() {
    return settled;
  }

  public List<Passage> passages() {
    var passages = new ArrayList<Passage>();
    untried.forEach(
        (code, bits) -> {
          for (int from = bits.nextSetBit(0); from >= 0; ) {
            int to = bits.nextClearBit(from);
            List<String> spelling = new Spelling(program, code).of(from, to);
            if (!spelling.isEmpty()) {
              passages.add(new Passage(code.where(code.nextInstruction(from)), spelling));
            }
            from = bits.nextSetBit(to);
          }
        });
    return passages;
  }

  private void findEntrances(Code code, Marks own) {
    for (int index : own.run().stream().toArray()) {
      AbstractInsnNode instruction = code.at(index);
      if (instruction instanceof InvokeDynamicInsnNode) {
        calleeOf(instruction, code).ifPresent(lambda -> ahead.add(lambda.site(0)));
      } else if (!own.open().get(index) && !Code.asksALogger(instruction)) {
        List<Integer> ways = ways(code, index);
        if (ways.size() > 1 && ways.stream().anyMatch(way -> !program.hasRun(code, way))) {
          settled.add(code.where(index));
          ways.forEach(way -> ahead.add(code.site(way)));
        }
      }
    }
    // javac's own handlers catch everything.
    code.method().tryCatchBlocks.stream()
        .filter(block -> block.type != null && !block.type.equals("java/lang/Throwable"))
        .filter(block -> program.hasRun(code, code.indexOf(block.start)))
        .forEach(block -> ahead.add(code.site(code.indexOf(block.handler))));
  }

  private void visit(Site site) {
    Code code = site.code();
    int index = site.index();
    if (code == null || program.hasRun(code, index)) {
      return;
    }
    BitSet bits = untried.computeIfAbsent(code, unused -> new BitSet());
    if (!bits.get(index)) {
      bits.set(index);
      ways(code, index).forEach(way -> ahead.add(code.site(way)));
      calleeOf(code.at(index), code).ifPresent(callee -> ahead.add(callee.site(0)));
    }
  }

  /** Returns where an instruction leads. A default that javac wrote is no way. */
  private static List<Integer> ways(Code code, int index) {
    AbstractInsnNode instruction = code.at(index);
    int opcode = instruction.getOpcode();
    if (instruction instanceof JumpInsnNode jump) {
      int target = code.indexOf(jump.label);
      return opcode == GOTO ? List.of(target) : List.of(index + 1, target);
    }
    if (instruction instanceof TableSwitchInsnNode table) {
      return ways(code, table.labels, table.dflt);
    }
    if (instruction instanceof LookupSwitchInsnNode lookup) {
      return ways(code, lookup.labels, lookup.dflt);
    }
    return opcode == ATHROW || (opcode >= IRETURN && opcode <= RETURN)
        ? List.of()
        : List.of(index + 1);
  }

  private static List<Integer> ways(Code code, List<LabelNode> labels, LabelNode otherwise) {
    return Stream.concat(labels.stream(), Stream.of(otherwise))
        .map(code::indexOf)
        .filter(way -> !code.isAnImpossibleDefault(way))
        .toList();
  }

  private Optional<Code> calleeOf(AbstractInsnNode instruction, Code caller) {
    try {
      Optional<Executable> callee = Optional.empty();
      if (instruction instanceof MethodInsnNode call) {
        callee = Optional.of(Linker.member(call.owner, call.name, call.desc, caller.owner()));
      } else if (instruction instanceof InvokeDynamicInsnNode call
          && call.bsm.getOwner().endsWith("/LambdaMetafactory")
          && call.bsmArgs[1] instanceof Handle body) {
        callee =
            Optional.of(
                Linker.member(body.getOwner(), body.getName(), body.getDesc(), caller.owner()));
      }
      return callee
          .filter(each -> program.isOwn(each.getDeclaringClass()))
          .flatMap(program::codeOf);
    } catch (Halt | LinkageError missing) {
      return Optional.empty();
    }
  }
}
