package dev.solvi.engine.internal.coverage;

import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Shows the {@link Probe} what the code compares. The instructions themselves stay where they are,
 * so that stack traces and the JVM's messages about null are those of the plain build.
 */
final class ComparisonProbes {
  /** Adds a site at the current line, and returns its id. */
  interface SiteMaker {
    int add(ProbeSite.Kind kind);
  }

  private static final Type OBJECT = Type.getType(Object.class);

  private final InsnList code;

  /** The first local variable that the method does not use. */
  private final int spare;

  private final SiteMaker sites;
  private final boolean traced;

  ComparisonProbes(MethodNode method, SiteMaker sites, boolean traced) {
    this.code = method.instructions;
    this.spare = method.maxLocals;
    this.sites = sites;
    this.traced = traced;
  }

  /** Adds the probes for one instruction, if it compares or divides. */
  void watch(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode call) {
      call(call);
    } else if (node instanceof InvokeDynamicInsnNode dynamic) {
      dynamic(dynamic);
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      pair(node, Type.INT_TYPE, Type.INT_TYPE);
    } else if (opcode >= IFEQ && opcode <= IFLE && !GeneratedCode.testsAVerdict(node)) {
      againstZero(node, Type.INT_TYPE);
    } else if (opcode >= LCMP && opcode <= DCMPG) {
      Type type =
          opcode == LCMP ? Type.LONG_TYPE : opcode < DCMPL ? Type.FLOAT_TYPE : Type.DOUBLE_TYPE;
      pair(node, type, type);
    } else if (opcode >= IDIV && opcode <= DREM) {
      List<Type> types = List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE);
      againstZero(node, types.get((opcode - IDIV) % types.size()));
    }
  }

  /**
   * Offers the labels of a pattern switch, and the receiver of a reference like {@code
   * "x"::equals}.
   */
  private void dynamic(InvokeDynamicInsnNode call) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    if (call.name.equals("typeSwitch") && isObject(arguments[0])) {
      var snippet = InstructionSnippet.of();
      for (Object label : call.bsmArgs) {
        if (label instanceof String || label instanceof Integer) {
          snippet.then(load(arguments, 0)).add(new LdcInsnNode(label));
          if (label instanceof Integer) {
            snippet.add(InstructionSnippet.boxInt());
          }
          snippet.add(probe("meet", InstructionSnippet.TWO_OBJECTS));
        }
      }
      around(call, arguments, snippet);
    } else if (arguments.length == 1
        && isObject(arguments[0])
        && call.bsmArgs.length > 1
        && call.bsmArgs[1] instanceof Handle target
        && (MethodNameHints.compares(target.getName())
            || MethodNameHints.looksUp(target.getName()))) {
      code.insertBefore(
          call, InstructionSnippet.of(DUP).then(probe("offer", "(Ljava/lang/Object;I)V")));
    }
  }

  private void call(MethodInsnNode call) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    boolean onAnObject = call.getOpcode() != INVOKESTATIC;
    boolean ofNumbers = call.owner.matches("java/(math/Big\\w+|lang/Math)");
    if (ofNumbers && MethodNameHints.divides(call.name)) {
      divisor(call, arguments, onAnObject ? 0 : 1);
    } else if (ofNumbers && call.name.equals("signum") && onAnObject) {
      code.insertBefore(
          call,
          InstructionSnippet.of(DUP)
              .then(zero())
              .then(probe("meet", InstructionSnippet.TWO_OBJECTS)));
    } else if (onAnObject && call.owner.matches("java/util/.*(Set|List|Map|Collection)")) {
      if (MethodNameHints.looksUp(call.name) && arguments[0].equals(OBJECT)) {
        receiverAndFirst(call, arguments, "lookUp");
      }
    } else if (MethodNameHints.compares(call.name)) {
      if (onAnObject && arguments.length > 0 && isObject(arguments[0])) {
        receiverAndFirst(call, arguments, "meet");
      } else if (!onAnObject
          && arguments.length == 2
          && widened(arguments[0]).equals(widened(arguments[1]))) {
        pair(call, arguments[0], arguments[1]);
      }
    }
  }

  /** The receiver is duplicated, never stored, which would cost a null its name in the message. */
  private void receiverAndFirst(MethodInsnNode call, Type[] arguments, String probe) {
    around(
        call,
        arguments,
        InstructionSnippet.of(DUP)
            .then(load(arguments, 0))
            .then(probe(probe, InstructionSnippet.TWO_OBJECTS)));
  }

  private void pair(AbstractInsnNode node, Type left, Type right) {
    Type[] both = {left, right};
    around(
        node,
        both,
        load(both, 0).then(widen(left)).then(load(both, 1)).then(widen(right)).then(meet(left)));
  }

  private void againstZero(AbstractInsnNode node, Type type) {
    divisor(node, new Type[] {type}, 0);
  }

  private void divisor(AbstractInsnNode node, Type[] operands, int index) {
    Type type = operands[index];
    InstructionSnippet zero =
        isObject(type)
            ? zero()
            : InstructionSnippet.of(widened(type).equals(Type.LONG_TYPE) ? LCONST_0 : DCONST_0);
    around(node, operands, load(operands, index).then(widen(type)).then(zero).then(meet(type)));
  }

  /** Runs a snippet while the instruction's operands are in spare variables. */
  private void around(AbstractInsnNode node, Type[] operands, InstructionSnippet snippet) {
    var before = InstructionSnippet.of();
    for (int i = operands.length - 1; i >= 0; i--) {
      before.add(new VarInsnNode(operands[i].getOpcode(ISTORE), slot(operands, i)));
    }
    before.add(snippet);
    for (int i = 0; i < operands.length; i++) {
      before.add(load(operands, i));
    }
    code.insertBefore(node, before);
    // In "return text.contains(word)" no branch shows where two paths part.
    if (traced && node instanceof MethodInsnNode call && call.desc.endsWith(")Z")) {
      int first = sites.add(ProbeSite.Kind.TURN);
      sites.add(ProbeSite.Kind.TURN);
      code.insert(
          node, InstructionSnippet.of(DUP).then(InstructionSnippet.probe("turn", "(ZI)V", first)));
    }
  }

  private InstructionSnippet load(Type[] operands, int index) {
    var snippet = InstructionSnippet.of();
    snippet.add(new VarInsnNode(operands[index].getOpcode(ILOAD), slot(operands, index)));
    return snippet;
  }

  private int slot(Type[] operands, int index) {
    return spare + Arrays.stream(operands).limit(index).mapToInt(Type::getSize).sum();
  }

  private InstructionSnippet meet(Type type) {
    return probe("meet", "(" + widened(type) + widened(type) + "I)V");
  }

  private InstructionSnippet probe(String name, String descriptor) {
    return InstructionSnippet.probe(name, descriptor, sites.add(ProbeSite.Kind.SILENT));
  }

  private static InstructionSnippet zero() {
    var snippet = InstructionSnippet.of();
    snippet.add(
        new FieldInsnNode(GETSTATIC, "java/math/BigDecimal", "ZERO", "Ljava/math/BigDecimal;"));
    return snippet;
  }

  private static boolean isObject(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  private static Type widened(Type type) {
    boolean floating = type.equals(Type.FLOAT_TYPE) || type.equals(Type.DOUBLE_TYPE);
    return isObject(type) ? OBJECT : floating ? Type.DOUBLE_TYPE : Type.LONG_TYPE;
  }

  private static InstructionSnippet widen(Type type) {
    return type.getSort() <= Type.INT
        ? InstructionSnippet.of(I2L)
        : type.equals(Type.FLOAT_TYPE) ? InstructionSnippet.of(F2D) : InstructionSnippet.of();
  }
}
