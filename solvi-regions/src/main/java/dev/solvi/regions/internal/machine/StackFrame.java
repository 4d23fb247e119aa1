package dev.solvi.regions.internal.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.tree.MethodNode;

/** A running method's variables and operands. As in the JVM, a long or a double takes two slots. */
final class StackFrame {
  private final ConcolicValue[] locals;
  private final ConcolicValue[] stack;
  private int top;

  StackFrame(MethodNode method) {
    locals = new ConcolicValue[method.maxLocals];
    stack = new ConcolicValue[method.maxStack + 1];
  }

  static int sizeOf(Class<?> type) {
    return type == void.class ? 0 : type == long.class || type == double.class ? 2 : 1;
  }

  ConcolicValue local(int slot) {
    return locals[slot];
  }

  ConcolicValue[] locals() {
    return locals;
  }

  List<ConcolicValue> operands() {
    return Arrays.asList(Arrays.copyOf(stack, top));
  }

  void setLocal(int slot, ConcolicValue value) {
    locals[slot] = value;
  }

  void push(ConcolicValue value, int size) {
    for (int i = 0; i < size; i++) {
      stack[top++] = value;
    }
  }

  void push(ConcolicValue value) {
    push(value, 1);
  }

  ConcolicValue pop(int size) {
    top -= size;
    return stack[top];
  }

  ConcolicValue pop() {
    return pop(1);
  }

  /** Takes the arguments for some parameters, and returns them in order. */
  List<ConcolicValue> pop(Class<?>[] parameters) {
    var arguments = new ConcolicValue[parameters.length];
    for (int i = parameters.length - 1; i >= 0; i--) {
      arguments[i] = pop(sizeOf(parameters[i]));
    }
    return new ArrayList<>(List.of(arguments));
  }

  ConcolicValue peek() {
    return stack[top - 1];
  }

  /** Copies the top slots to below themselves and some more. */
  void duplicate(int slots, int skipped) {
    int from = top - slots - skipped;
    System.arraycopy(stack, from, stack, from + slots, slots + skipped);
    System.arraycopy(stack, top, stack, from, slots);
    top += slots;
  }

  void replace(ConcolicValue placeholder, ConcolicValue value) {
    for (ConcolicValue[] slots : List.of(stack, locals)) {
      Collections.replaceAll(Arrays.asList(slots), placeholder, value);
    }
  }

  void clear() {
    top = 0;
  }
}
