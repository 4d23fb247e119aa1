package dev.solvi.regions.internal.machine;

import static org.objectweb.asm.Opcodes.*;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Array;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The instructions that make, read and write arrays. */
record ArrayInstructions(SymbolicMachine machine, StackFrame frame) {
  /** The most elements among which an index that depends on the input may choose. */
  private static final int MAX_CHOICES = 256;

  /**
   * The descriptors of the element types that {@code newarray} takes, from {@code T_BOOLEAN} on.
   */
  private static final String PRIMITIVES = "ZCFDBSIJ";

  void execute(AbstractInsnNode instruction, Class<?> owner) {
    int opcode = instruction.getOpcode();
    int size =
        opcode == LALOAD || opcode == DALOAD || opcode == LASTORE || opcode == DASTORE ? 2 : 1;
    if (opcode == ARRAYLENGTH) {
      frame.push(ConcolicValue.of(Array.getLength(frame.pop().nonNull())));
    } else if (opcode <= SALOAD) {
      ConcolicValue index = frame.pop();
      frame.push(load(frame.pop().nonNull(), index), size);
    } else if (opcode <= SASTORE) {
      ConcolicValue value = frame.pop(size);
      ConcolicValue index = frame.pop();
      Object array = frame.pop().nonNull();
      machine.heap().setElement(array, position(array, index), value);
    } else if (instruction instanceof MultiANewArrayInsnNode many) {
      make(
          InterpreterMemberResolver.type(Type.getType(many.desc.substring(many.dims)), owner),
          many.dims);
    } else if (instruction instanceof TypeInsnNode named) {
      make(InterpreterMemberResolver.type(named.desc, owner), 1);
    } else {
      int kind = ((IntInsnNode) instruction).operand - T_BOOLEAN;
      make(
          InterpreterMemberResolver.type(Type.getType(PRIMITIVES.substring(kind, kind + 1)), owner),
          1);
    }
  }

  private void make(Class<?> element, int dimensions) {
    var lengths = new int[dimensions];
    for (int i = dimensions - 1; i >= 0; i--) {
      ConcolicValue length = frame.pop();
      machine.require(
          Conditions.atMost(Terms.of(0), length.number()), NegativeArraySizeException::new);
      lengths[i] = among(length, length.number().bounds().high().longValue() + 1);
    }
    frame.push(made(Array.newInstance(element, lengths), dimensions));
  }

  private ConcolicValue made(Object array, int dimensions) {
    for (int i = 0; dimensions > 1 && i < Array.getLength(array); i++) {
      made(Array.get(array, i), dimensions - 1);
    }
    return machine.heap().made(array);
  }

  private ConcolicValue load(Object array, ConcolicValue index) {
    int length = Array.getLength(array);
    if (!index.isSymbolic() || length > MAX_CHOICES) {
      return machine.heap().element(array, position(array, index));
    }
    requireWithin(array, index);
    return machine.selector().select(index.number(), 0, machine.heap().elements(array).toList());
  }

  private int position(Object array, ConcolicValue index) {
    requireWithin(array, index);
    return among(index, Array.getLength(array));
  }

  private void requireWithin(Object array, ConcolicValue index) {
    machine.require(
        Conditions.between(index.number(), 0, Array.getLength(array) - 1L),
        ArrayIndexOutOfBoundsException::new);
  }

  /** Decides which of the first few numbers a value is. */
  private int among(ConcolicValue value, long count) {
    return !value.isSymbolic() || count > MAX_CHOICES
        ? (Integer) machine.concretize(value).number().detail()
        : IntStream.range(0, (int) count)
            .filter(i -> machine.decide(Conditions.equal(value.number(), Terms.of(i))))
            .findFirst()
            .orElseThrow();
  }
}
