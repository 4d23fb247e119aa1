package dev.solvi.regions.internal.machine;

import static org.objectweb.asm.Opcodes.*;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.math.BigInteger;
import java.util.List;

/** The instructions that compute with numbers, which come in the order int, long, float, double. */
record ArithmeticInstructions(SymbolicMachine machine, StackFrame frame) {
  private static final List<Op> OPERATORS =
      List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.REMAINDER);
  private static final List<Op> BITWISE = List.of(Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR);
  private static final List<Sort> SORTS = List.of(Sort.INT, Sort.LONG, Sort.FLOAT, Sort.DOUBLE);

  void execute(int opcode) {
    Term result;
    if (opcode < INEG) {
      Term b = pop((opcode - IADD) % 4);
      Term a = pop((opcode - IADD) % 4);
      if (opcode >= IDIV && a.sort().isIntegral()) {
        machine.require(Conditions.isNonZero(b), () -> new ArithmeticException("/ by zero"));
      }
      result = Terms.arithmetic(OPERATORS.get((opcode - IADD) / 4), a, b);
    } else if (opcode < ISHL) {
      result = Terms.negate(pop(opcode - INEG));
    } else if (opcode < IAND) {
      int distance = (Integer) machine.concretize(frame.pop()).number().detail();
      result = shift(opcode, pop((opcode - ISHL) % 2), distance);
    } else if (opcode < IINC) {
      Term b = pop((opcode - IAND) % 2);
      result = bitwise(BITWISE.get((opcode - IAND) / 2), pop((opcode - IAND) % 2), b);
    } else if (opcode < I2B) {
      int from = (opcode - I2L) / 3;
      int to = (opcode - I2L) % 3;
      result = Terms.convert(pop(from), SORTS.get(to < from ? to : to + 1));
    } else if (opcode < LCMP) {
      result = narrow(pop(0), opcode);
    } else {
      int kind = opcode == LCMP ? 1 : opcode <= FCMPG ? 2 : 3;
      Term b = pop(kind);
      int ifNaN = opcode == FCMPL || opcode == DCMPL ? -1 : 1;
      result = Terms.detailed(Op.COMPARE, Sort.INT, ifNaN, pop(kind), b);
    }
    frame.push(
        machine.value(result), result.sort() == Sort.LONG || result.sort() == Sort.DOUBLE ? 2 : 1);
  }

  private Term pop(int kind) {
    return frame.pop(1 + kind % 2).number();
  }

  private static Term bitwise(Op op, Term a, Term b) {
    if (!isAFlag(a) || !isAFlag(b)) {
      return Terms.apply(op, a.sort(), a, b);
    }
    Term x = Terms.convert(a, Sort.BOOL);
    Term y = Terms.convert(b, Sort.BOOL);
    return op == Op.BIT_AND
        ? Conditions.and(x, y)
        : op == Op.BIT_OR ? Conditions.or(x, y) : Conditions.not(Conditions.equal(x, y));
  }

  private static boolean isAFlag(Term term) {
    return term.sort() == Sort.INT
        && term.bounds().low().signum() >= 0
        && term.bounds().high().compareTo(BigInteger.ONE) <= 0;
  }

  private static Term shift(int opcode, Term value, int distance) {
    int width = value.sort() == Sort.INT ? Integer.SIZE : Long.SIZE;
    int bits = distance & (width - 1);
    Term power = Terms.like(value, 1L << bits);
    if (opcode <= LSHL || bits == 0) {
      return Terms.named(Terms.multiply(value, power), "(%s << " + bits + ")", value);
    }
    Term negative = Conditions.less(value, Terms.like(value, 0));
    Term signed =
        bits == width - 1
            ? Terms.choose(negative, Terms.like(value, -1), Terms.like(value, 0))
            : Terms.floorDivide(value, power);
    if (opcode <= LSHR) {
      return Terms.named(signed, "(%s >> " + bits + ")", value);
    }
    Term raised = Terms.add(signed, Terms.like(value, 1L << (width - bits)));
    return Terms.named(Terms.choose(negative, raised, signed), "(%s >>> " + bits + ")", value);
  }

  private static Term narrow(Term value, int opcode) {
    int size = opcode == I2B ? 1 << Byte.SIZE : 1 << Short.SIZE;
    Term offset = Terms.of(opcode == I2C ? 0 : size / 2);
    Term wrapped =
        Terms.subtract(Terms.floorModulo(Terms.add(value, offset), Terms.of(size)), offset);
    return Terms.named(
        wrapped,
        "((" + (opcode == I2B ? "byte" : opcode == I2C ? "char" : "short") + ") %s)",
        value);
  }
}
