package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * An {@code invokedynamic}: a lambda, a concatenation, a switch on patterns, or a record's own
 * method.
 */
record InvokeDynamic(
    SymbolicMachine machine, Class<?> owner, InvokeDynamicInsnNode call, MethodType type) {
  private static final char ARGUMENT = '\1';
  private static final char CONSTANT = '\2';

  ConcolicValue run(List<ConcolicValue> operands) {
    List<ConcolicValue> arguments =
        IntStream.range(0, operands.size())
            .mapToObj(i -> machine.cast(operands.get(i), type.parameterType(i)))
            .toList();
    return switch (call.bsm.getName()) {
      case "metafactory", "altMetafactory" -> {
        var target = (Handle) call.bsmArgs[1];
        Executable body =
            InterpreterMemberResolver.member(
                target.getOwner(), target.getName(), target.getDesc(), owner);
        yield ConcolicValue.of(
            InterpretedLambda.calling(machine, target.getTag(), body, arguments)
                .as(type.returnType()));
      }
      case "makeConcatWithConstants" -> concat((String) call.bsmArgs[0], arguments);
      case "makeConcat" -> concat(String.valueOf(ARGUMENT).repeat(arguments.size()), arguments);
      case "typeSwitch", "enumSwitch" ->
          ConcolicValue.of(firstLabel(arguments.get(0), (Integer) arguments.get(1).nonNull()));
      default -> {
        if (!call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
          throw new InterpreterAbort("the dynamic call " + call.bsm.getName() + " has no model");
        }
        yield ofARecord(arguments);
      }
    };
  }

  private ConcolicValue concat(String recipe, List<ConcolicValue> arguments) {
    Iterator<ConcolicValue> next = arguments.iterator();
    int constants = 1;
    Term text = Terms.of("");
    for (String piece : recipe.split("(?<=[\1\2])|(?=[\1\2])", -1)) {
      String literal = piece.indexOf(CONSTANT) == 0 ? call.bsmArgs[constants++].toString() : piece;
      boolean argument = piece.indexOf(ARGUMENT) == 0;
      text = Terms.concat(text, argument ? machine.library().text(next.next()) : Terms.of(literal));
    }
    return machine.value(text);
  }

  private int firstLabel(ConcolicValue selector, int from) {
    return selector.isNull()
        ? -1
        : IntStream.range(from, call.bsmArgs.length)
            .filter(i -> matches(selector, call.bsmArgs[i]))
            .findFirst()
            .orElse(call.bsmArgs.length);
  }

  private boolean matches(ConcolicValue selector, Object label) {
    if (label instanceof Type named) {
      return Types.boxed(InterpreterMemberResolver.type(named, owner))
          .isInstance(selector.object());
    }
    if (label instanceof ConstantDynamic constant) {
      // An EnumDesc, made of a ClassDesc and the constant's name.
      Object className =
          ((ConstantDynamic) constant.getBootstrapMethodArgument(1)).getBootstrapMethodArgument(1);
      Term wanted = Terms.constant(Sort.CHOICE, constant.getBootstrapMethodArgument(2));
      return selector.type().getName().equals(className)
          && machine.decide(Conditions.equal(selector.term(), wanted));
    }
    Term wanted =
        selector.sort() == Sort.CHOICE && call.bsm.getName().equals("enumSwitch")
            ? Terms.constant(Sort.CHOICE, label)
            : Terms.of(label);
    return wanted.sort() == selector.sort()
        && machine.decide(Conditions.equal(selector.term(), wanted));
  }

  /** The {@code toString} of a record's component may throw. */
  private void followToString(ConcolicValue part) {
    if (part.undecidedScalar() != null || part.isNull() || part.isScalar()) {
      return;
    }
    if (machine.heap().isStandIn(part)) {
      machine.abstraction().contentsOf(part.nonNull()).forEach(this::followToString);
    } else {
      var unused = machine.library().text(part);
    }
  }

  private ConcolicValue ofARecord(List<ConcolicValue> arguments) {
    ConcolicValue record = arguments.get(0);
    List<Field> fields = InterpreterRecords.fields(owner);
    SymbolicHeap heap = machine.heap();
    if (call.name.equals("equals")) {
      Object other = arguments.get(1).object();
      Function<Field, Term> same =
          field ->
              machine.library().equal(heap.get(record.nonNull(), field), heap.get(other, field));
      return machine.value(
          owner.isInstance(other)
              ? Conditions.all(fields.stream().map(same).toList())
              : Conditions.FALSE);
    }
    if (call.name.equals("toString")) {
      fields.forEach(field -> followToString(heap.get(record.nonNull(), field)));
    }
    Method method =
        InterpreterMemberResolver.method(owner, call.name, type.dropParameterTypes(0, 1));
    ConcolicValue real =
        ConcolicValue.of(InterpreterReflection.call(method, List.of(record.nonNull())));
    if (!heap.dependsOnInput(record)) {
      return real;
    }
    String why = owner.getSimpleName() + "." + call.name + " has no model";
    if (real.object() instanceof String text) {
      return machine.unfollowed(text, why);
    }
    machine.gap(why);
    return real;
  }
}
