package dev.solvi.engine.internal.edits;

import static org.objectweb.asm.Opcodes.*;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.mutants.MutantOperandText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** One side of a hunk as its bytecode tells it, for when there is no source or to search one. */
final class HunkText {
  /** By their opcodes from {@code IFEQ}; each stands beside its opposite. */
  private static final List<String> RELATIONS = List.of("==", "!=", "<", ">=", ">", "<=");

  private final MethodCode code;
  private final MutantOperandText texts;
  private final int from;
  private final int to;

  /** The instruction that sets this side apart from the other, or the one after an empty range. */
  private final int mark;

  HunkText(MethodDifference difference, Segment hunk, Side side) {
    this.code = difference.code(side);
    this.texts = new MutantOperandText(code.type, code.method);
    this.from = hunk.from(side);
    this.to = hunk.to(side);
    MethodCode other = difference.code(side.other());
    var others = new ArrayList<String>();
    IntStream.range(hunk.from(side.other()), hunk.to(side.other()))
        .forEach(i -> others.add(other.token(i)));
    int[] own = IntStream.range(from, to).filter(i -> !others.remove(code.token(i))).toArray();
    boolean firstStatement = others.isEmpty() && hunk.isEmpty(side.other());
    this.mark =
        IntStream.of(own)
            .filter(i -> firstStatement || !word(i).isEmpty())
            .findFirst()
            .orElse(own.length > 0 ? own[0] : from);
  }

  /** Whether it is empty, and stands where no expression is being computed. */
  boolean isNothing() {
    return from == to && code.depth(from) == 0;
  }

  /** Whether it is one test, without what that guards. */
  boolean isACondition() {
    return from < to
        && endOfStatement(from) == to - 1
        && Instructions.isConditionalJump(code.code.get(to - 1));
  }

  /** Returns the line that the compiler gave it, which for an argument may be an earlier one. */
  int line() {
    return code.line(from == to && !isNothing() ? from - 1 : mark);
  }

  /** Returns a literal or a name that its source must have; empty if there is none. */
  String word() {
    return IntStream.range(mark, to)
        .mapToObj(this::word)
        .filter(word -> !word.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** Returns the constant that is all of it, or null. */
  @Nullable Object constant() {
    return to - from == 1 ? Instructions.constant(code.code.get(from)) : null;
  }

  private String word(int index) {
    AbstractInsnNode node = code.code.get(index);
    Object constant = Instructions.constant(node);
    if (constant != null) {
      return MutantOperandText.literal(constant);
    } else if (node instanceof MethodInsnNode call) {
      return GeneratedCode.isBoxing(call) || call.name.startsWith("<") ? "" : call.name;
    } else if (node instanceof InvokeDynamicInsnNode dynamic
        && dynamic.bsmArgs.length > 1
        && dynamic.bsmArgs[1] instanceof Handle body) {
      return body.getName().matches("<init>|.*lambda\\$.*") ? "" : body.getName();
    }
    return node instanceof FieldInsnNode field ? field.name : code.variableName(index);
  }

  /** Returns how many instructions after it belong to the smallest expression that says much. */
  int tail() {
    return isStatements() ? 0 : consumerOf(to - 1) - (to - 1);
  }

  /**
   * Returns the expression that it is a part of.
   *
   * @param tail how many instructions after it to take in, so that both sides show the same whole
   * @param turned whether to write a condition as the opposite of what it most likely was
   */
  String expression(int tail, boolean turned) {
    if (isNothing() || code.size() == 0) {
      return "";
    }
    int last = isStatements() ? endOfStatement(mark) : to - 1;
    int at = consumerOf(Math.min(last + (isStatements() ? 0 : tail), code.size() - 1));
    String text = render(code.code.get(at), at, turned);
    return text.matches("(return |throw )?\\.\\.\\.") && !word(last).isEmpty() ? word(last) : text;
  }

  private boolean isStatements() {
    return code.depth(from) == 0 && code.depth(to) == 0;
  }

  private int endOfStatement(int index) {
    int at = index;
    while (code.depth(at + 1) > 0) {
      at++;
    }
    return at;
  }

  /**
   * Returns an instruction itself if it computes something, and else the one that uses its value.
   */
  private int consumerOf(int index) {
    int at = index;
    while (at + 1 < code.size()
        && (onlyPassesAValue(code.code.get(at)) || code.depth(at + 1) > code.depth(index + 1))) {
      at++;
    }
    return at;
  }

  /** Whether it is a call or starts a line, so that the compiler's line is its own. */
  boolean hasItsOwnLine() {
    return mark >= code.size()
        || code.code.get(mark) instanceof MethodInsnNode
        || code.depth(mark) == 0;
  }

  /** Returns the first line of its statement. */
  int firstLine() {
    return code.line(startOfStatement());
  }

  private int startOfStatement() {
    int at = Math.min(mark, code.size() - 1);
    while (at > 0 && code.depth(at) > 0) {
      at--;
    }
    return at;
  }

  /** Returns how often its statement has its word: before it, or else in all. */
  int namesakes(boolean before) {
    String word = word();
    return (int)
        IntStream.range(startOfStatement(), before ? mark : endOfStatement(mark) + 1)
            .filter(i -> i < code.size() && word(i).equals(word) && !isOfTheCompiler(i))
            .count();
  }

  /** Whether a number is the length of an array that the source lists, or an index into it. */
  private boolean isOfTheCompiler(int index) {
    AbstractInsnNode node = code.code.get(index);
    int next = Instructions.next(node).getOpcode();
    return Instructions.constant(node) instanceof Integer
        && (next == ANEWARRAY || next == NEWARRAY || isAnIndex(index));
  }

  private boolean isAnIndex(int index) {
    int before = index < 2 ? NOP : code.code.get(index - 2).getOpcode();
    return index >= 2
        && code.code.get(index - 1).getOpcode() == DUP
        && (before == ANEWARRAY || before == NEWARRAY || (before >= IASTORE && before <= SASTORE));
  }

  private static boolean onlyPassesAValue(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    return opcode <= ALOAD
        || opcode == GETSTATIC
        || opcode == NEW
        || opcode == DUP
        || (opcode >= I2L && opcode <= DCMPG)
        || (node instanceof MethodInsnNode call && GeneratedCode.isBoxing(call));
  }

  private String render(AbstractInsnNode node, int index, boolean turned) {
    int opcode = node.getOpcode();
    if (Instructions.isConditionalJump(node)) {
      // Only before an "or" does a jump lead past another condition, and so is taken on true.
      AbstractInsnNode skipped = Instructions.previous(((JumpInsnNode) node).label);
      boolean onTrue = Instructions.isConditionalJump(skipped) && code.indexOf(skipped) > index;
      return condition(node, onTrue != turned);
    } else if (opcode >= IRETURN && opcode <= RETURN) {
      return opcode == RETURN ? "return" : "return " + valueOf(node, code.method.desc);
    } else if (opcode >= ISTORE && opcode <= ASTORE) {
      return texts.variable(Instructions.next(node), MethodCode.slot(node))
          + " = "
          + texts.operand(node);
    } else if (node instanceof IincInsnNode step) {
      return texts.variable(node, step.var)
          + (step.incr < 0 ? " -= " : " += ")
          + Math.abs(step.incr);
    } else if (node instanceof FieldInsnNode field && (opcode == PUTFIELD || opcode == PUTSTATIC)) {
      return field.name + " = " + valueOf(node, field.desc);
    } else if (node instanceof InvokeDynamicInsnNode dynamic && dynamic.bsmArgs.length > 0) {
      return dynamic(dynamic);
    } else if (node instanceof LookupSwitchInsnNode) {
      return "switch ("
          + texts.operand(node).replaceFirst("(\\.name\\(\\))?\\.hashCode\\(\\)$", "")
          + ")";
    }
    return opcode == ATHROW
        ? "throw " + texts.operand(node)
        : opcode == POP || opcode == POP2 || opcode == GOTO ? texts.operand(node) : texts.of(node);
  }

  /** Returns what an instruction returns or stores. To bytecode, a boolean is a number. */
  private String valueOf(AbstractInsnNode node, String descriptor) {
    String value = texts.operand(node);
    return descriptor.matches("(.*\\))?Z") && value.matches("[01]")
        ? "" + value.equals("1")
        : value;
  }

  private String dynamic(InvokeDynamicInsnNode node) {
    if (node.bsmArgs[0] instanceof String recipe) {
      String text = '"' + recipe + '"';
      for (String operand : texts.operands(node, Type.getArgumentTypes(node.desc).length)) {
        int at = text.indexOf(1);
        text =
            at < 0
                ? text
                : text.substring(0, at) + "\" + " + operand + " + \"" + text.substring(at + 1);
      }
      return text.replace("\"\" + ", "").replace(" + \"\"", "");
    }
    return node.bsmArgs.length > 1
            && node.bsmArgs[1] instanceof Handle body
            && !body.getName().contains("lambda$")
        ? MutantOperandText.simpleName(body.getOwner()) + "::" + body.getName()
        : "... -> ...";
  }

  private String condition(AbstractInsnNode jump, boolean asTaken) {
    int opcode = jump.getOpcode();
    int turn = asTaken ? 0 : 1;
    if (opcode >= IFNULL) {
      return texts.operand(jump) + " " + RELATIONS.get((opcode - IFNULL) ^ turn) + " null";
    }
    String relation = RELATIONS.get(((opcode - IFEQ) % RELATIONS.size()) ^ turn);
    AbstractInsnNode before = Instructions.previous(jump);
    if (opcode >= IF_ICMPEQ || Instructions.isNumberComparison(before)) {
      return String.join(
          " " + relation + " ", texts.operands(opcode >= IF_ICMPEQ ? jump : before, 2));
    } else if (opcode <= IFNE && isBoolean(before)) {
      return (relation.equals("==") ? "!" : "") + texts.operand(jump);
    }
    return texts.operand(jump) + " " + relation + " 0";
  }

  private boolean isBoolean(AbstractInsnNode node) {
    LocalVariableNode local =
        node instanceof VarInsnNode load
            ? Instructions.variable(code.method, node, load.var)
            : null;
    return node.getOpcode() == INSTANCEOF
        || (node instanceof MethodInsnNode call && call.desc.endsWith(")Z"))
        || (node instanceof FieldInsnNode field && field.desc.equals("Z"))
        || (local != null && local.desc.equals("Z"));
  }
}
