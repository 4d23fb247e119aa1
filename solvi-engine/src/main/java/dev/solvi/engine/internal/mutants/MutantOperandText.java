package dev.solvi.engine.internal.mutants;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.SALOAD;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.internal.json.JsonWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Decompiles simple operands to Java, to describe a mutant or an edit. Others become "...". */
public final class MutantOperandText {
  private static final String UNKNOWN = "...";
  private static final int MAX_ARGUMENTS = 32;
  private static final int MAX_RECEIVER = 40;

  /** The operators by their opcodes from {@code IADD}, each of which comes in four types. */
  private static final List<String> ARITHMETIC = List.of("+", "-", "*", "/", "%");

  /** Those from {@code ISHL}, in two types. */
  private static final List<String> BITWISE = List.of("<<", ">>", ">>>", "&", "|", "^");

  private final ClassNode type;
  private final MethodNode method;
  private final Set<LabelNode> jumpTargets = new HashSet<>();

  public MutantOperandText(ClassNode type, MethodNode method) {
    this.type = type;
    this.method = method;
    method.instructions.forEach(node -> jumpTargets.addAll(Instructions.targets(node)));
  }

  /** Returns the values that an instruction takes from the stack, the deepest first. */
  public List<String> operands(AbstractInsnNode node, int count) {
    return new BackwardReader(node).values(count);
  }

  public String operand(AbstractInsnNode node) {
    return operands(node, 1).get(0);
  }

  /** Returns what an instruction computes. */
  public String of(AbstractInsnNode node) {
    return new BackwardReader(node).expression(node);
  }

  /** Returns the only instruction that can run just before this one, or null. */
  @Nullable AbstractInsnNode before(AbstractInsnNode node) {
    AbstractInsnNode earlier = node.getPrevious();
    while (earlier != null && earlier.getOpcode() < 0 && !jumpTargets.contains(earlier)) {
      earlier = earlier.getPrevious();
    }
    return earlier == null || earlier.getOpcode() < 0 ? null : earlier;
  }

  /** Returns a call as it would be written under another name. */
  String call(MethodInsnNode call, String name) {
    return new BackwardReader(call).call(call, name);
  }

  public String variable(AbstractInsnNode at, int slot) {
    LocalVariableNode variable = Instructions.variable(method, at, slot);
    return variable != null
        ? variable.name
        : slot == 0 && (method.access & ACC_STATIC) == 0 ? "this" : UNKNOWN;
  }

  static @Nullable String operator(int opcode) {
    if (opcode >= IADD && opcode <= DREM) {
      return ARITHMETIC.get((opcode - IADD) / 4);
    }
    return opcode >= ISHL && opcode <= LXOR ? BITWISE.get((opcode - ISHL) / 2) : null;
  }

  public static String literal(Object value) {
    return value instanceof String text
        ? JsonWriter.brief(TextNode.valueOf(text))
        : value.toString();
  }

  public static String simpleName(String internalName) {
    return internalName.substring(
        Math.max(internalName.lastIndexOf('/'), internalName.lastIndexOf('$')) + 1);
  }

  /** Walks backwards through the code, a value at a time. */
  private final class BackwardReader {
    private @Nullable AbstractInsnNode position;

    BackwardReader(AbstractInsnNode start) {
      this.position = start;
    }

    List<String> values(int count) {
      var values = new ArrayList<String>();
      while (values.size() < count) {
        values.add(0, value());
      }
      return values;
    }

    private String value() {
      position = position == null ? null : before(position);
      return position == null ? UNKNOWN : expression(position);
    }

    String expression(AbstractInsnNode node) {
      int opcode = node.getOpcode();
      Object constant = Instructions.constant(node);
      if (constant != null || opcode == ACONST_NULL) {
        return constant == null ? "null" : literal(constant);
      } else if (opcode >= ILOAD && opcode <= ALOAD) {
        return variable(node, ((VarInsnNode) node).var);
      } else if (node instanceof FieldInsnNode field && opcode == GETSTATIC) {
        return (field.owner.equals(type.name) ? "" : simpleName(field.owner) + ".") + field.name;
      } else if (node instanceof FieldInsnNode field && opcode == GETFIELD) {
        return receiver() + field.name;
      } else if (node instanceof MethodInsnNode call) {
        return call(call, call.name);
      } else if (node instanceof InvokeDynamicInsnNode dynamic) {
        values(Type.getArgumentTypes(dynamic.desc).length);
        return UNKNOWN;
      } else if (operator(opcode) != null) {
        return String.join(
            " " + operator(opcode) + " ",
            values(2).stream().map(MutantOperandText::grouped).toList());
      } else if (opcode == CHECKCAST || (opcode >= I2L && opcode <= I2S)) {
        return value();
      } else if (opcode >= INEG && opcode <= DNEG) {
        return "-" + grouped(value());
      } else if (opcode == ARRAYLENGTH) {
        return value() + ".length";
      } else if (opcode >= IALOAD && opcode <= SALOAD) {
        return String.join("[", values(2)) + "]";
      } else if (node instanceof TypeInsnNode test && opcode == INSTANCEOF) {
        return value() + " instanceof " + simpleName(test.desc);
      }
      position = null;
      return UNKNOWN;
    }

    String call(MethodInsnNode call, String name) {
      String arguments = String.join(", ", values(Type.getArgumentTypes(call.desc).length));
      if (GeneratedCode.isBoxing(call)) {
        return call.getOpcode() == INVOKESTATIC ? arguments : value();
      }
      String list = "(" + (arguments.length() > MAX_ARGUMENTS ? UNKNOWN : arguments) + ")";
      if (name.equals("<init>")) {
        for (int i = 0; i < 2 && position != null; i++) {
          position = before(position); // the NEW and its DUP
        }
        return "new " + simpleName(call.owner) + list;
      }
      if (call.getOpcode() == INVOKESTATIC) {
        return (call.owner.equals(type.name) ? "" : simpleName(call.owner) + ".") + name + list;
      }
      return receiver() + name + list;
    }

    private String receiver() {
      String receiver = value();
      return receiver.equals("this")
          ? ""
          : receiver.equals(UNKNOWN) || receiver.length() > MAX_RECEIVER
              ? "(...)."
              : receiver + ".";
    }
  }

  /** Puts an expression in parentheses if it has an operator outside any. */
  static String grouped(String expression) {
    return expression.replaceAll("\\(.*\\)|\".*\"", "").contains(" ")
        ? "(" + expression + ")"
        : expression;
  }
}
