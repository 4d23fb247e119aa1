package dev.solvi.regions.internal.machine;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Array;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Prints instructions so that moved code reads the same: without lines, labels, slots and lambda
 * numbers, and with the values of the static fields and the settings that they read.
 *
 * @param settings the objects, such as the receiver, whose fields have their values from the build
 */
record InterpretedCodeText(
    ProgramCode program, InterpretedMethod code, Collection<Object> settings) {
  /** How deep the objects in a field are read. */
  private static final int MAX_DEPTH = 6;

  List<String> of(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(code::at)
        .filter(node -> node.getOpcode() >= 0 && node.getOpcode() != GOTO)
        .map(node -> node.getOpcode() + " " + operand(node))
        .toList();
  }

  private Object operand(AbstractInsnNode node) {
    if (node instanceof VarInsnNode variable) {
      return nameOf(variable.var, node);
    } else if (node instanceof IincInsnNode step) {
      return nameOf(step.var, node) + step.incr;
    } else if (node instanceof FieldInsnNode field) {
      return field.name
          + (node.getOpcode() == GETSTATIC || node.getOpcode() == GETFIELD ? valueOf(field) : "");
    } else if (node instanceof MethodInsnNode call) {
      return call.owner + call.name + call.desc;
    } else if (node instanceof InvokeDynamicInsnNode call) {
      return Stream.of(call.bsmArgs)
          .map(each -> each instanceof Handle body ? body.getName().replaceAll("\\$.*", "") : each)
          .toList();
    } else if (node instanceof TypeInsnNode type) {
      return type.desc;
    } else if (node instanceof LdcInsnNode constant) {
      return constant.cst;
    } else if (node instanceof IntInsnNode number) {
      return number.operand;
    }
    boolean switches = node.getOpcode() == TABLESWITCH || node.getOpcode() == LOOKUPSWITCH;
    return switches ? InterpretedSwitch.of(node).keys() : "";
  }

  /** A variable's scope starts after the instruction that first stores it. */
  private String nameOf(int slot, AbstractInsnNode node) {
    int index = code.indexOf(node);
    return Stream.ofNullable(code.method().localVariables)
        .flatMap(List::stream)
        .filter(each -> each.index == slot && index < code.indexOf(each.end))
        .filter(each -> code.indexOf(each.start) <= index + 1)
        .map(each -> each.name)
        .findFirst()
        .orElse("");
  }

  private String valueOf(FieldInsnNode field) {
    try {
      Class<?> owner = InterpreterMemberResolver.type(field.owner, code.owner());
      Object holder = settings.stream().filter(owner::isInstance).findFirst().orElse(null);
      return program.isOwn(owner) && (holder != null || field.getOpcode() == GETSTATIC)
          ? text(
              InterpreterReflection.get(InterpreterMemberResolver.field(owner, field.name), holder),
              MAX_DEPTH,
              Collections.newSetFromMap(new IdentityHashMap<>()))
          : "";
    } catch (InterpreterAbort | LinkageError unreadable) {
      return "";
    }
  }

  private String text(@Nullable Object value, int depth, Set<Object> enclosing) {
    if (value == null || Sort.of(value.getClass()) != Sort.OTHER) {
      return String.valueOf(value);
    } else if (depth == 0 || !enclosing.add(value)) {
      return "";
    }
    Stream<String> parts = partsOf(value).map(part -> text(part, depth - 1, enclosing));
    boolean unordered = value instanceof Set<?> || value instanceof Map<?, ?>;
    String text = (unordered ? parts.sorted() : parts).toList().toString();
    enclosing.remove(value);
    return text;
  }

  private Stream<?> partsOf(Object value) {
    Class<?> type = value.getClass();
    if (type.isArray()) {
      return IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i));
    } else if (Proxies.isProxyClass(type)) {
      return Stream.empty();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream();
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return Stream.of(entry.getKey(), entry.getValue());
    } else if (value instanceof Collection<?> elements) {
      return elements.stream();
    } else if (value instanceof Optional<?> optional) {
      return optional.stream();
    } else if (value instanceof Pattern
        || value instanceof TemporalAmount
        || value instanceof Number) {
      return Types.isPlatform(type) ? Stream.of(value.toString()) : Stream.empty();
    }
    return program.isOwn(type) && !type.isSynthetic()
        ? BeanLayout.of(type).fields().stream().map(field -> field.valueIn(value))
        : Stream.empty();
  }
}
