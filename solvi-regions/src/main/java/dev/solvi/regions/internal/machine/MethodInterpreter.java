package dev.solvi.regions.internal.machine;

import static org.objectweb.asm.Opcodes.*;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Interprets one invocation of a method. */
final class MethodInterpreter {
  private final SymbolicMachine machine;
  private final InterpretedMethod code;
  private final StackFrame frame;
  private final JumpInstructions jumps;
  private final InstructionCoverage.Marks marks;

  MethodInterpreter(
      SymbolicMachine machine,
      InterpretedMethod code,
      Executable member,
      List<ConcolicValue> arguments) {
    this.machine = machine;
    this.code = code;
    this.marks = machine.coverage().of(code);
    this.frame = new StackFrame(code.method());
    this.jumps = new JumpInstructions(machine, frame);
    int receivers = arguments.size() - member.getParameterCount();
    for (int i = 0, slot = 0; i < arguments.size(); i++) {
      frame.setLocal(slot, arguments.get(i));
      slot += i < receivers ? 1 : StackFrame.sizeOf(member.getParameterTypes()[i - receivers]);
    }
  }

  ConcolicValue run() {
    var running = new RunningMethod(code, frame);
    for (int index = 0; ; index++) {
      index = machine.abstraction().before(running, index);
      AbstractInsnNode instruction = code.at(index);
      int opcode = instruction.getOpcode();
      marks.run().set(index);
      if (opcode >= IRETURN && opcode <= RETURN) {
        return opcode == RETURN ? ConcolicValue.NULL : frame.peek();
      }
      if (opcode > NOP) {
        machine.step(code.site(index));
        try {
          LabelNode target = execute(instruction);
          index = target == null ? index : code.indexOf(target);
        } catch (ProgramException thrown) {
          index = code.indexOf(handler(index, thrown));
        }
      }
    }
  }

  private LabelNode handler(int index, ProgramException thrown) {
    for (TryCatchBlockNode block : code.method().tryCatchBlocks) {
      if (code.indexOf(block.start) <= index
          && index < code.indexOf(block.end)
          && (block.type == null
              || InterpreterMemberResolver.type(block.type, code.owner())
                  .isInstance(thrown.exception()))) {
        frame.clear();
        frame.push(ConcolicValue.of(thrown.exception()));
        return block.handler;
      }
    }
    throw thrown;
  }

  /** Returns the jump's target, or null for the next instruction. */
  private @Nullable LabelNode execute(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof JumpInsnNode jump) {
      if (opcode == GOTO) {
        return jump.label;
      }
      Term condition = noted(jump, jumps.condition(opcode));
      return machine.recorder().branch(condition) ? jump.label : null;
    }
    if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      return jumps.choose(instruction, noted(instruction, frame.pop().number()));
    }
    if (instruction instanceof VarInsnNode variable) {
      move(variable);
    } else if (instruction instanceof IincInsnNode step) {
      Term old = frame.local(step.var).number();
      Term size = Terms.of(Math.abs(step.incr));
      frame.setLocal(
          step.var,
          machine.value(step.incr < 0 ? Terms.subtract(old, size) : Terms.add(old, size)));
    } else if (instruction instanceof FieldInsnNode field) {
      access(field);
    } else if (instruction instanceof MethodInsnNode call) {
      invoke(call);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      MethodType type =
          code.linked(
              call,
              MethodType.class,
              () -> InterpreterMemberResolver.methodType(call.desc, code.owner()));
      var dynamic = new InvokeDynamic(machine, code.owner(), call, type);
      frame.push(
          dynamic.run(frame.pop(type.parameterArray())), StackFrame.sizeOf(type.returnType()));
    } else if (opcode <= LDC) {
      Object constant = constant(instruction);
      machine.inputs().loaded(constant);
      frame.push(
          ConcolicValue.of(constant),
          constant instanceof Long || constant instanceof Double ? 2 : 1);
    } else if (opcode >= POP && opcode <= SWAP) {
      shuffle(opcode);
    } else if (opcode >= IADD && opcode <= DCMPG) {
      new ArithmeticInstructions(machine, frame).execute(opcode);
    } else if (opcode == ATHROW) {
      throw new ProgramException((Throwable) frame.pop().nonNull());
    } else if (opcode == MONITORENTER || opcode == MONITOREXIT) {
      frame.pop().nonNull();
    } else if (instruction instanceof TypeInsnNode named && opcode != ANEWARRAY) {
      withType(
          named,
          code.linked(
              named, Class.class, () -> InterpreterMemberResolver.type(named.desc, code.owner())));
    } else {
      new ArrayInstructions(machine, frame).execute(instruction, code.owner());
    }
    return null;
  }

  private Term noted(AbstractInsnNode branch, Term selector) {
    if (!selector.isConstant()) {
      marks.symbolic().set(code.indexOf(branch));
    }
    return selector;
  }

  private @Nullable Object constant(AbstractInsnNode instruction) {
    if (instruction instanceof LdcInsnNode ldc) {
      if (ldc.cst instanceof Handle || ldc.cst instanceof ConstantDynamic) {
        throw new InterpreterAbort("a dynamic constant has no model");
      }
      return ldc.cst instanceof Type type
          ? InterpreterMemberResolver.type(type, code.owner())
          : ldc.cst instanceof String text ? text.intern() : ldc.cst;
    }
    int opcode = instruction.getOpcode();
    return switch (opcode) {
      case ACONST_NULL -> null;
      case LCONST_0, LCONST_1 -> Long.valueOf(opcode - LCONST_0);
      case FCONST_0, FCONST_1, FCONST_2 -> Float.valueOf((float) (opcode - FCONST_0));
      case DCONST_0, DCONST_1 -> Double.valueOf(opcode - DCONST_0);
      case BIPUSH, SIPUSH -> Integer.valueOf(((IntInsnNode) instruction).operand);
      default -> Integer.valueOf(opcode - ICONST_0);
    };
  }

  private void move(VarInsnNode variable) {
    int opcode = variable.getOpcode();
    int size = opcode == LLOAD || opcode == DLOAD || opcode == LSTORE || opcode == DSTORE ? 2 : 1;
    if (opcode <= ALOAD) {
      frame.push(frame.local(variable.var), size);
    } else {
      ConcolicValue value = frame.pop(size);
      frame.setLocal(variable.var, value);
      String name = !value.isLazy() && value.isSymbolic() ? code.nameOf(variable) : null;
      if (name != null) {
        machine.coverage().names().note(value.term(), name);
      }
    }
  }

  private void shuffle(int opcode) {
    if (opcode <= POP2) {
      frame.pop(opcode - POP + 1);
    } else if (opcode == SWAP) {
      frame.duplicate(1, 1);
      frame.pop();
    } else {
      frame.duplicate(opcode < DUP2 ? 1 : 2, (opcode - DUP) % 3);
    }
  }

  private void withType(TypeInsnNode instruction, Class<?> type) {
    int opcode = instruction.getOpcode();
    if (opcode == NEW) {
      frame.push(ConcolicValue.of(new Object())); // stands in until the constructor has run
    } else if (opcode == INSTANCEOF) {
      ConcolicValue value = frame.pop();
      boolean is = OpaqueValue.isInstance(type, value);
      if (machine.effects().isInTheInput(value.object()) && mayAlsoBe(type, value.nonNull())) {
        machine.gap("a collection in the input is not tried as a " + type.getSimpleName());
      }
      if (is && machine.inputs().placeOf(value.object()) != null) {
        marks.symbolic().set(code.indexOf(instruction) + 1); // the input chose its class
      }
      frame.push(ConcolicValue.of(is));
    } else {
      ConcolicValue value = frame.peek().unlessNull();
      if (!value.isDeferred()
          && !value.isNull()
          && !OpaqueValue.isInstance(type, value)
          && !frame.peek().isNull()) {
        throw new ProgramException(new ClassCastException());
      }
    }
  }

  private void access(FieldInsnNode instruction) {
    Field field =
        code.linked(
            instruction,
            Field.class,
            () ->
                InterpreterMemberResolver.field(
                    InterpreterMemberResolver.type(instruction.owner, code.owner()),
                    instruction.name));
    int size = StackFrame.sizeOf(field.getType());
    SymbolicHeap heap = machine.heap();
    switch (instruction.getOpcode()) {
      case GETSTATIC -> frame.push(heap.get(null, field), size);
      case PUTSTATIC -> heap.set(null, field, frame.pop(size));
      case GETFIELD -> {
        ConcolicValue holder = frame.pop();
        machine.effects().used(holder.nonNull(), field, null);
        frame.push(
            holder.isSymbolic()
                ? machine
                    .selector()
                    .overConstants(holder, "%s." + field.getName(), each -> heap.get(each, field))
                : heap.get(holder.nonNull(), field),
            size);
      }
      default -> {
        ConcolicValue value = frame.pop(size);
        Object holder = machine.concretize(frame.pop()).nonNull();
        machine.effects().used(holder, field, value);
        heap.set(holder, field, value);
      }
    }
  }

  private void invoke(MethodInsnNode call) {
    Executable member = code.callee(call);
    List<ConcolicValue> arguments = frame.pop(member.getParameterTypes());
    if (member instanceof Constructor<?> constructor) {
      ConcolicValue target = frame.pop();
      if (target.type() == Object.class) {
        frame.replace(target, machine.calls().construct(constructor, arguments));
      } else if (!Types.isPlatform(constructor.getDeclaringClass())) {
        arguments.add(0, target);
        machine.calls().enter(constructor, arguments);
      }
      return;
    }
    var method = (Method) member;
    if (call.getOpcode() != INVOKESTATIC) {
      arguments.add(0, frame.pop());
    }
    List<String> labels = code.labelsAfter(call);
    ConcolicValue result =
        !labels.isEmpty()
            ? jumps.hashOf(arguments.get(0), labels)
            : call.getOpcode() == INVOKESPECIAL
                ? machine.calls().enter(method, arguments)
                : machine.invoke(method, arguments);
    frame.push(result, StackFrame.sizeOf(method.getReturnType()));
  }

  /** Whether a caller may pass a collection of a class that the one in this run is not. */
  private boolean mayAlsoBe(Class<?> type, Object given) {
    if (!Types.isPlatform(type)) {
      return given instanceof Collection<?>;
    }
    return !type.isInstance(given)
        && machine.program().isOwn(code.owner())
        && ((given instanceof List<?> && type == RandomAccess.class)
            || Stream.of(List.class, Set.class, Map.class)
                .anyMatch(kind -> kind.isInstance(given) && kind.isAssignableFrom(type)));
  }
}
