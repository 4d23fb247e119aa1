package dev.solvi.engine.internal.coverage;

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

import dev.solvi.engine.internal.bytecode.InstructionSnippet;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Inserts the probes that report the operands of comparisons, look-ups and divisions. The original
 * instructions stay, so stack traces and the JVM's messages about null do not change.
 */
record ComparisonProbes(InsnList code, int firstFreeSlot, SiteMaker sites, boolean traced) {
  /** Adds a site at the current line, and returns its id. */
  interface SiteMaker {
    int add(ProbeSite.Kind kind);
  }

  private static final Type OBJECT = Type.getType(Object.class);

  /** Methods, of whatever class, that compare two operands or search one for the other. */
  private static final Pattern COMPARES =
      Pattern.compile(
          "(equals|compareTo)(IgnoreCase)?|contentEquals|compare|is(Before|After|Equal)|areEqual"
              + "|min|max|contains(IgnoreCase)?|(starts|ends)With|indexOf|lastIndexOf|matches"
              + "|matcher|split");

  /** Methods that look their first argument up in a collection or a map. */
  private static final Pattern LOOKS_UP =
      Pattern.compile(
          "contains(Key)?|get(OrDefault)?|indexOf|floor|ceiling|(floor|ceiling|lower|higher)(Entry|Key)");

  private static final Pattern DIVIDES =
      Pattern.compile("divide(AndRemainder|ToIntegralValue)?|remainder|mod|floor(Div|Mod)");

  /** Adds the probes for one instruction, if it compares or divides. */
  void insertAt(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode call) {
      atCall(call);
    } else if (node instanceof InvokeDynamicInsnNode call) {
      atDynamicCall(call);
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      pair(node, Type.INT_TYPE, Type.INT_TYPE);
    } else if (opcode >= IFEQ && opcode <= IFLE && !testsAResult(node)) {
      againstZero(node, Type.INT_TYPE);
    } else if (Instructions.isNumberComparison(node)) {
      Type type =
          opcode == LCMP ? Type.LONG_TYPE : opcode < DCMPL ? Type.FLOAT_TYPE : Type.DOUBLE_TYPE;
      pair(node, type, type);
    } else if (opcode >= IDIV && opcode <= DREM) {
      List<Type> types = List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE);
      againstZero(node, types.get((opcode - IDIV) % types.size()));
    }
  }

  /** Whether a jump tests a boolean or the result of a comparison, rather than a quantity. */
  private static boolean testsAResult(AbstractInsnNode jump) {
    AbstractInsnNode source = Instructions.previous(jump);
    if (source instanceof MethodInsnNode call) {
      boolean followsABoolean =
          call.owner.equals(Type.getInternalName(Probe.class)) && call.name.equals("branch");
      return followsABoolean || call.desc.endsWith(")Z") || call.name.matches("compare.*|signum");
    }
    return Instructions.isNumberComparison(source)
        || (source instanceof FieldInsnNode field && field.desc.equals("Z"));
  }

  /** Reports the labels of a pattern switch, and the receiver in {@code "x"::equals}. */
  private void atDynamicCall(InvokeDynamicInsnNode call) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    if (call.name.equals("typeSwitch") && isObject(arguments[0])) {
      var snippet = InstructionSnippet.of();
      for (Object label : call.bsmArgs) {
        if (label instanceof String || label instanceof Integer) {
          snippet.then(load(arguments, 0)).then(new LdcInsnNode(label));
          snippet.box(label instanceof Integer ? Type.INT_TYPE : OBJECT).then(compare(OBJECT));
        }
      }
      withOperands(call, arguments, snippet);
    } else if (arguments.length == 1
        && isObject(arguments[0])
        && call.bsmArgs.length > 1
        && call.bsmArgs[1] instanceof Handle target
        && (COMPARES.matcher(target.getName()).matches()
            || LOOKS_UP.matcher(target.getName()).matches())) {
      code.insertBefore(call, InstructionSnippet.of(DUP).then(probe("compareWithUnknown")));
    }
  }

  private void atCall(MethodInsnNode call) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    boolean onAnObject = call.getOpcode() != INVOKESTATIC;
    boolean ofNumbers = call.owner.matches("java/(math/Big\\w+|lang/Math)");
    if (ofNumbers && DIVIDES.matcher(call.name).matches()) {
      divisor(call, arguments, onAnObject ? 0 : 1);
    } else if (ofNumbers && call.name.equals("signum") && onAnObject) {
      code.insertBefore(call, InstructionSnippet.of(DUP).then(zero()).then(compare(OBJECT)));
    } else if (onAnObject && call.owner.matches("java/util/.*(Set|List|Map|Collection)")) {
      if (LOOKS_UP.matcher(call.name).matches() && arguments[0].equals(OBJECT)) {
        receiverAndFirst(call, arguments, "lookUp");
      }
    } else if (COMPARES.matcher(call.name).matches()) {
      if (onAnObject && arguments.length > 0 && isObject(arguments[0])) {
        receiverAndFirst(call, arguments, "compareObjects");
      } else if (!onAnObject
          && arguments.length == 2
          && widened(arguments[0]).equals(widened(arguments[1]))) {
        pair(call, arguments[0], arguments[1]);
      }
    }
  }

  /**
   * The receiver stays on the stack: if stored, a null would lose its name in the JVM's message.
   */
  private void receiverAndFirst(MethodInsnNode call, Type[] arguments, String probe) {
    withOperands(
        call, arguments, InstructionSnippet.of(DUP).then(load(arguments, 0)).then(probe(probe)));
  }

  private void pair(AbstractInsnNode node, Type left, Type right) {
    Type[] both = {left, right};
    withOperands(node, both, loadWide(both, 0).then(loadWide(both, 1)).then(compare(left)));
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
    withOperands(node, operands, loadWide(operands, index).then(zero).then(compare(type)));
  }

  /** Stores the instruction's operands in free variables, runs a snippet, and loads them again. */
  private void withOperands(AbstractInsnNode node, Type[] operands, InstructionSnippet snippet) {
    var before = InstructionSnippet.of();
    for (int i = operands.length - 1; i >= 0; i--) {
      before.add(new VarInsnNode(operands[i].getOpcode(ISTORE), slot(operands, i)));
    }
    before.add(snippet);
    for (int i = 0; i < operands.length; i++) {
      before.add(load(operands, i));
    }
    code.insertBefore(node, before);
    // "return text.contains(word)" has no jump, so the call's result counts as the branch.
    if (traced && node instanceof MethodInsnNode call && call.desc.endsWith(")Z")) {
      int first = sites.add(ProbeSite.Kind.IMPLICIT_BRANCH);
      sites.add(ProbeSite.Kind.IMPLICIT_BRANCH);
      code.insert(node, InstructionSnippet.of(DUP).call(Probe.class, "branch", first));
    }
  }

  private InstructionSnippet load(Type[] operands, int index) {
    return InstructionSnippet.of(
        new VarInsnNode(operands[index].getOpcode(ILOAD), slot(operands, index)));
  }

  private int slot(Type[] operands, int index) {
    return firstFreeSlot + Arrays.stream(operands).limit(index).mapToInt(Type::getSize).sum();
  }

  private InstructionSnippet compare(Type type) {
    boolean whole = widened(type).equals(Type.LONG_TYPE);
    return probe(isObject(type) ? "compareObjects" : whole ? "compareLongs" : "compareDoubles");
  }

  private InstructionSnippet probe(String name) {
    return InstructionSnippet.of().call(Probe.class, name, sites.add(ProbeSite.Kind.OFF_PATH));
  }

  private static InstructionSnippet zero() {
    return InstructionSnippet.of(
        new FieldInsnNode(GETSTATIC, "java/math/BigDecimal", "ZERO", "Ljava/math/BigDecimal;"));
  }

  private static boolean isObject(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  private static Type widened(Type type) {
    boolean floating = type.equals(Type.FLOAT_TYPE) || type.equals(Type.DOUBLE_TYPE);
    return isObject(type) ? OBJECT : floating ? Type.DOUBLE_TYPE : Type.LONG_TYPE;
  }

  /** Loads an operand as its {@link #widened} type. */
  private InstructionSnippet loadWide(Type[] operands, int index) {
    InstructionSnippet load = load(operands, index);
    if (operands[index].getSort() <= Type.INT) {
      return load.then(InstructionSnippet.of(I2L));
    }
    return operands[index].equals(Type.FLOAT_TYPE) ? load.then(InstructionSnippet.of(F2D)) : load;
  }
}
