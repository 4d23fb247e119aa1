package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.*;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;

/** The conditions of jumps and switches. */
record JumpInstructions(SymbolicMachine machine, StackFrame frame) {

  /** Takes a jump's operands, and returns the condition on which it jumps. */
  Term condition(int opcode) {
    InterpretedBranchSite site = machine.recorder().site();
    if (opcode == IFNULL || opcode == IFNONNULL) {
      ConcolicValue value = frame.pop();
      if (site.isOwnBranch() || (site.isInNullSafeHelper() && isInALibrary(site))) {
        machine.inputs().askedIfNull(value);
      } else if (site.isInNullSafeHelper()) {
        machine.inputs().usedNullSafely(value);
      }
      return Terms.of(value.isNull() == (opcode == IFNULL));
    }
    if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
      ConcolicValue b = frame.pop();
      Term same = same(frame.pop(), b);
      return opcode == IF_ACMPEQ ? same : Conditions.not(same);
    }
    Term b = opcode >= IF_ICMPEQ ? frame.pop().number() : Terms.of(0);
    Term a = frame.pop().number();

    return comparison(opcode, a, b);
  }

  private boolean isInALibrary(InterpretedBranchSite site) {
    return site.code() != null && !machine.program().isOwn(site.code().owner());
  }

  private static Term comparison(int opcode, Term a, Term b) {
    return switch (opcode >= IF_ICMPEQ ? opcode - IF_ICMPEQ + IFEQ : opcode) {
      case IFEQ -> Conditions.equal(a, b);
      case IFNE -> Conditions.not(Conditions.equal(a, b));
      case IFLT -> Conditions.less(a, b);
      case IFGE -> Conditions.atMost(b, a);
      case IFGT -> Conditions.less(b, a);
      default -> Conditions.atMost(a, b);
    };
  }

  @SuppressWarnings("ReferenceEquality") // it is what the instruction asks
  private Term same(ConcolicValue a, ConcolicValue b) {
    boolean alike = !a.isNull() && !b.isNull() && a.type() == b.type();
    if (alike && (a.isSymbolic() || b.isSymbolic())) {
      if (a.sort() == Sort.CHOICE || a.sort() == Sort.BOOL) {
        return Conditions.equal(a.term(), b.term());
      }
      if (a.sort() == Sort.TEXT && !machine.decide(Conditions.equal(a.term(), b.term()))) {
        return Conditions.FALSE;
      }
      machine.gap(
          "== compares the identity of two "
              + a.type().getSimpleName()
              + "s, which no input fixes");
      return a.sort().isIntegral()
          ? Conditions.and(
              Conditions.equal(a.term(), b.term()),
              Conditions.between(a.term(), Byte.MIN_VALUE, Byte.MAX_VALUE))
          : Conditions.FALSE;
    }
    boolean same = a.object() == b.object();
    if (alike && !same && mayBePassedAsOne(a, b)) {
      machine.gap(
          "== compares two "
              + a.type().getSimpleName()
              + "s of the input, which a caller may pass as one object");
    }
    return Terms.of(same);
  }

  /** In {@code equals}, the test only saves work. */
  private boolean mayBePassedAsOne(ConcolicValue a, ConcolicValue b) {
    InterpretedBranchSite site = machine.recorder().site();
    return site.isOwnBranch()
        && !requireNonNull(site.code()).method().name.equals("equals")
        && machine.effects().isInTheInput(a.object())
        && machine.effects().isInTheInput(b.object());
  }

  /** Returns a switch's target. Each label is its own branch, even if two share their code. */
  LabelNode choose(AbstractInsnNode instruction, Term selector) {
    InterpretedSwitch table = InterpretedSwitch.of(instruction);
    for (int i = 0; i < table.keys().size(); i++) {
      LabelNode label = table.labels().get(i);
      if (!label.equals(table.otherwise())
          && machine.decide(Conditions.equal(selector, Terms.of(table.keys().get(i))))) {
        return label;
      }
    }
    return table.otherwise();
  }

  /**
   * Branches on a string switch's labels, and returns the matching label's hash or that of none.
   */
  ConcolicValue hashOf(ConcolicValue text, List<String> labels) {
    for (String label : labels) {
      if (machine.decide(Conditions.equal(text.term(), Terms.of(label)))) {
        return ConcolicValue.of(label.hashCode());
      }
    }
    return ConcolicValue.of(
        IntStream.iterate(0, hash -> hash + 1)
            .filter(hash -> labels.stream().noneMatch(label -> label.hashCode() == hash))
            .findFirst()
            .orElseThrow());
  }
}
