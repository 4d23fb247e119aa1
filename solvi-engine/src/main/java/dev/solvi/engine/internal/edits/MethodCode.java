package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * One build's version of a method, by the numbers of its instructions. A variable is known by the
 * stores that reach its loads, so neither its slot nor its name matters.
 */
final class MethodCode {
  /** A parameter, or {@code this}. Its name is empty if the class file lacks it. */
  record Parameter(String name, Type type, int slot) {}

  final ClassNode type;
  final MethodNode method;
  final List<AbstractInsnNode> code;
  final List<Parameter> parameters;
  private final Map<AbstractInsnNode, Integer> indexes = new HashMap<>();
  private final int[] lines;
  private final int[] depths;

  /** A union-find over the instructions, followed by the parameters. */
  private final int[] variables;

  MethodCode(ClassNode type, MethodNode method) {
    this.type = type;
    this.method = method;
    this.code = Instructions.of(method);
    this.parameters = parametersOf(type, method);
    this.lines = new int[code.size()];
    this.depths = new int[code.size()];
    this.variables = IntStream.range(0, code.size() + parameters.size()).toArray();
    int index = 0;
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      indexes.put(node, index);
      if (node instanceof LineNumberNode number) {
        line = number.line;
      } else if (node.getOpcode() >= 0) {
        lines[index++] = line;
      }
    }
    followValues();
  }

  static List<Parameter> parametersOf(ClassNode type, MethodNode method) {
    var all = new ArrayList<Parameter>();
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      all.add(new Parameter("this", Type.getObjectType(type.name), 0));
    }
    int slot = all.size();
    for (Type argument : Type.getArgumentTypes(method.desc)) {
      String name = "";
      for (LocalVariableNode local :
          method.localVariables == null ? List.<LocalVariableNode>of() : method.localVariables) {
        name = local.index == slot && name.isEmpty() ? local.name : name;
      }
      all.add(new Parameter(name, argument, slot));
      slot += argument.getSize();
    }
    return all;
  }

  private void followValues() {
    var interpreter =
        new SourceInterpreter(Opcodes.ASM9) {
          @Override
          public SourceValue newParameterValue(boolean isInstanceMethod, int slot, Type type) {
            var origin = new InsnNode(Opcodes.NOP);
            int position = (int) parameters.stream().filter(it -> it.slot < slot).count();
            indexes.put(origin, code.size() + position);
            return new SourceValue(type.getSize(), origin);
          }
        };
    @Nullable Frame<SourceValue>[] frames;
    try {
      frames = new Analyzer<>(interpreter).analyze(type.name, method);
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException(type.name + "." + method.name + " is not valid code", e);
    }
    var declared = new HashMap<String, Integer>();
    for (int i = 0; i < code.size(); i++) {
      AbstractInsnNode node = code.get(i);
      Frame<SourceValue> frame = frames[method.instructions.indexOf(node)];
      depths[i] = frame == null ? 0 : frame.getStackSize();
      int slot = slot(node);
      boolean stores = node.getOpcode() >= Opcodes.ISTORE && node.getOpcode() <= Opcodes.ASTORE;
      if (slot >= 0 && frame != null && !stores) {
        for (AbstractInsnNode store : frame.getLocal(slot).insns) {
          variables[variable(indexOf(store))] = variable(i);
        }
        LocalVariableNode local = Instructions.variable(method, node, slot);
        Integer same = local == null ? null : declared.put(slot + local.name + local.desc, i);
        if (same != null) {
          variables[variable(same)] = variable(i);
        }
      }
    }
  }

  /** Returns the slot that an instruction uses, or -1. */
  static int slot(AbstractInsnNode node) {
    return node instanceof VarInsnNode use
        ? use.var
        : node instanceof IincInsnNode step ? step.var : -1;
  }

  /** Returns the variable that an instruction uses. */
  int variable(int index) {
    int root = index;
    while (variables[root] != root) {
      variables[root] = variables[variables[root]];
      root = variables[root];
    }
    return root;
  }

  int variableOfParameter(int position) {
    return variable(code.size() + position);
  }

  int size() {
    return code.size();
  }

  /** Takes a label for the instruction that follows it. */
  int indexOf(AbstractInsnNode node) {
    return indexes.getOrDefault(node, code.size());
  }

  List<Integer> targets(int index) {
    return Instructions.targets(code.get(index)).stream().map(this::indexOf).toList();
  }

  int line(int index) {
    return lines.length == 0 ? 0 : lines[Math.min(index, lines.length - 1)];
  }

  /** Returns how many values are on the stack before an instruction. */
  int depth(int index) {
    return index < depths.length ? depths[index] : 0;
  }

  /** Returns where each statement or condition starts, and then the end of the code. */
  List<Integer> statements() {
    List<Integer> handlers = method.tryCatchBlocks.stream().map(it -> indexOf(it.handler)).toList();
    return IntStream.rangeClosed(0, size())
        .filter(i -> depth(i) == 0 || handlers.contains(i))
        .boxed()
        .toList();
  }

  String token(int index) {
    return token(code.get(index));
  }

  /** Returns the name of the variable that an instruction uses, if it has one there. */
  String variableName(int index) {
    AbstractInsnNode node = code.get(index);
    LocalVariableNode local =
        slot(node) < 0 ? null : Instructions.variable(method, Instructions.next(node), slot(node));
    return local == null ? "" : local.name;
  }

  /** Returns an instruction without its variable and its targets. */
  static String token(AbstractInsnNode node) {
    Object operand = "";
    if (node instanceof MethodInsnNode call) {
      operand = call.owner + "." + call.name + call.desc;
    } else if (node instanceof FieldInsnNode field) {
      operand = field.owner + "." + field.name + field.desc;
    } else if (node instanceof InvokeDynamicInsnNode dynamic) {
      operand = dynamic.name + dynamic.desc + dynamic.bsm + Arrays.toString(dynamic.bsmArgs);
    } else if (node instanceof LdcInsnNode ldc) {
      operand = ldc.cst.getClass().getSimpleName() + ldc.cst;
    } else if (node instanceof IntInsnNode small) {
      operand = small.operand;
    } else if (node instanceof IincInsnNode step) {
      operand = step.incr;
    } else if (node instanceof TypeInsnNode type) {
      operand = type.desc;
    } else if (node instanceof MultiANewArrayInsnNode array) {
      operand = array.desc + array.dims;
    } else if (node instanceof LookupSwitchInsnNode choice) {
      operand = choice.keys;
    }
    return node.getOpcode() + " " + operand;
  }
}
