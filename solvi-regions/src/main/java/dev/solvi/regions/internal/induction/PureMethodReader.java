package dev.solvi.regions.internal.induction;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SASTORE;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedMethod;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.InterpreterMemberResolver;
import dev.solvi.regions.internal.machine.InterpreterRecords;
import dev.solvi.regions.internal.machine.InterpreterReflection;
import dev.solvi.regions.internal.machine.ProgramCode;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Reads a {@link PureMethod}, and aborts at anything that may be impure. Besides its receiver, such
 * a method meets no objects of the project but records, enums and exceptions. All code of their
 * classes counts as its own, since the JDK may call it.
 */
final class PureMethodReader {
  private static final int MAX_METHODS = 300;

  private final ProgramCode program;
  private final Class<?> receiver;
  private final List<String> text = new ArrayList<>();
  private final List<Executable> methods = new ArrayList<>();
  private final Set<Class<?>> classes = new HashSet<>();
  private final List<Field> fields = new ArrayList<>();
  private boolean isRecursive;
  private boolean seesLists;
  private boolean seesArrays;
  private boolean changesLists;
  private boolean changesArrays;

  PureMethodReader(ProgramCode program, Class<?> receiver) {
    this.program = program;
    this.receiver = receiver;
  }

  PureMethod read(Method root) {
    methods.add(root);
    Stream.of(root.getGenericParameterTypes()).forEach(type -> given(type, 0));
    if (isData(receiver)) {
      given(receiver, 0);
    } else if (!Modifier.isStatic(root.getModifiers())) {
      // The constants of an enum that is no data have bodies, each with its own overrides.
      require(!receiver.isEnum() && JdkSupertypes.callbacksOf(receiver).findAny().isEmpty());
      require(
          JdkSupertypes.of(receiver).allMatch(type -> type.isInterface() || type == Object.class));
      text.add(JdkSupertypes.of(receiver).toList().toString());
    }
    for (int i = 0; i < methods.size(); i++) {
      require(i < MAX_METHODS);
      write(program.codeOf(methods.get(i)).orElseThrow(PureMethodReader::impure), methods.get(i));
    }
    require(!(seesLists && changesLists) && !(seesArrays && changesArrays));
    return new PureMethod(text, fields, isRecursive);
  }

  private static boolean isData(Class<?> type) {
    return type.isRecord()
        || (type.isEnum() && Modifier.isFinal(type.getModifiers()))
        || Throwable.class.isAssignableFrom(type);
  }

  /** Notes the type of something that exists before the call. */
  private void given(java.lang.reflect.Type type, int depth) {
    require(depth < 8);
    if (type instanceof ParameterizedType generic) {
      require(Set.of(List.class, Collection.class, Iterable.class).contains(generic.getRawType()));
      seesLists = true;
      given(generic.getActualTypeArguments()[0], depth + 1);
    } else if (type instanceof Class<?> array && array.isArray()) {
      seesArrays = true;
      given(array.getComponentType(), depth + 1);
    } else if (type instanceof Class<?> plain
        && (plain.isRecord() || (Sort.of(plain) != Sort.OTHER && plain != Enum.class))) {
      meet(plain);
      if (plain.isRecord()) {
        InterpreterRecords.fields(plain).forEach(field -> given(field.getGenericType(), depth + 1));
      }
    } else {
      throw impure();
    }
  }

  private void meet(Class<?> type) {
    if (Types.isPlatform(type) || type.isPrimitive() || !classes.add(type)) {
      return;
    }
    require(isData(type) && program.isOwn(type));
    text.add(type.toGenericString() + " " + type.getSuperclass() + List.of(type.getInterfaces()));
    text.add(JdkSupertypes.of(type).toList().toString());
    require(JdkSupertypes.callbacksOf(type).noneMatch(Method::isDefault));
    meet(type.getSuperclass());
    if (type.isEnum()) {
      text.add(FreeValues.constantsOf(type).toString());
      Stream.of(type.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .forEach(field -> text.add(valuesOf(field)));
    }
    Stream.<Executable>concat(
            Stream.of(type.getDeclaredMethods()).filter(m -> !Modifier.isStatic(m.getModifiers())),
            type.isEnum() ? Stream.empty() : Stream.of(type.getDeclaredConstructors()))
        .filter(member -> !member.getName().startsWith("lambda$"))
        .sorted(Comparator.comparing(Executable::toString))
        .forEach(member -> text.add(member + " " + numberOf(member)));
  }

  private String valuesOf(Field field) {
    require(Modifier.isFinal(field.getModifiers()) && field.trySetAccessible());
    require(Sort.of(field.getType()) != Sort.OTHER);
    meet(field.getType());
    return field.getName()
        + Stream.of(field.getDeclaringClass().getEnumConstants())
            .map(constant -> ConcolicValue.of(InterpreterReflection.get(field, constant)))
            .map(value -> value.isNull() ? "null" : quoted(value.term().detail()))
            .toList();
  }

  private static String quoted(Object constant) {
    return constant.getClass().getSimpleName() + constant.toString().length() + ":" + constant;
  }

  private int numberOf(Executable member) {
    if (!methods.contains(member)) {
      methods.add(member);
    }
    return methods.indexOf(member);
  }

  private void write(InterpretedMethod code, Executable member) {
    require(program.isOwn(member.getDeclaringClass()));
    MethodNode method = code.method();
    List<AbstractInsnNode> all =
        Stream.of(method.instructions.toArray()).filter(node -> node.getOpcode() >= 0).toList();
    Function<LabelNode, Integer> place =
        label -> {
          AbstractInsnNode next = label;
          while (next != null && next.getOpcode() < 0) {
            next = next.getNext();
          }
          return all.indexOf(next);
        };
    text.add(Modifier.isStatic(member.getModifiers()) + method.desc);
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      text.add(block.type + Stream.of(block.start, block.end, block.handler).map(place).toList());
    }
    for (AbstractInsnNode node : all) {
      text.add(
          node.getOpcode()
              + " "
              + operandOf(node, member)
              + MethodLoops.targetsOf(node).stream().map(place).toList());
    }
  }

  private Object operandOf(AbstractInsnNode node, Executable in) {
    Class<?> from = in.getDeclaringClass();
    int opcode = node.getOpcode();
    changesArrays |= opcode >= IASTORE && opcode <= SASTORE;
    require(
        (opcode != IF_ACMPEQ && opcode != IF_ACMPNE)
            || isAConstantOfAnEnum(node.getPrevious(), from));
    if (node instanceof MethodInsnNode call) {
      return callee(
          InterpreterMemberResolver.member(call.owner, call.name, call.desc, from),
          opcode == INVOKESPECIAL);
    } else if (node instanceof FieldInsnNode access) {
      return field(access, in);
    } else if (node instanceof InvokeDynamicInsnNode call) {
      return call.name
          + call.desc
          + call.bsm
          + Stream.of(call.bsmArgs).map(each -> constant(each, from)).toList();
    } else if (node instanceof TypeInsnNode named) {
      Class<?> type = InterpreterMemberResolver.type(named.desc, from);
      meet(type);
      require(opcode != NEW || type != Object.class);
      return named.desc;
    } else if (node instanceof LdcInsnNode ldc) {
      return constant(ldc.cst, from);
    } else if (node instanceof VarInsnNode variable) {
      return variable.var;
    } else if (node instanceof IincInsnNode step) {
      return step.var + " " + step.incr;
    } else if (node instanceof IntInsnNode number) {
      return number.operand;
    } else if (node instanceof MultiANewArrayInsnNode array) {
      return array.desc + array.dims;
    }
    return node instanceof TableSwitchInsnNode table
        ? table.min
        : node instanceof LookupSwitchInsnNode lookup ? lookup.keys : "";
  }

  /** Any other {@code ==} may tell equal arguments apart. */
  private static boolean isAConstantOfAnEnum(AbstractInsnNode node, Class<?> from) {
    return node instanceof FieldInsnNode field
        && InterpreterMemberResolver.type(Type.getType(field.desc), from).isEnum();
  }

  private String constant(Object constant, Class<?> from) {
    require(!(constant instanceof ConstantDynamic));
    if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
      meet(InterpreterMemberResolver.type(type, from));
    }
    return constant instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL
        ? callee(
            InterpreterMemberResolver.member(
                handle.getOwner(), handle.getName(), handle.getDesc(), from),
            handle.getTag() == Opcodes.H_INVOKESPECIAL)
        : quoted(constant);
  }

  private String callee(Executable named, boolean exact) {
    Class<?> owner = named.getDeclaringClass();
    if (Types.isPlatform(owner)) {
      require(PureJdk.has(named) || named.getName().equals("clone"));
      changesLists |= PureJdk.mayChangeAList(named);
      changesArrays |= PureJdk.mayChangeAnArray(named);
      return named.toString();
    }
    Executable target = named;
    if (named instanceof Constructor<?> || isData(owner)) {
      meet(owner);
    } else if (!exact && !Modifier.isStatic(named.getModifiers())) {
      require(owner.isAssignableFrom(receiver) && !owner.isInterface());
      target = program.dispatch(receiver, (Method) named);
    }
    isRecursive |= numberOf(target) == 0;
    return "#" + numberOf(target);
  }

  private String field(FieldInsnNode access, Executable in) {
    Class<?> named = InterpreterMemberResolver.type(access.owner, in.getDeclaringClass());
    int opcode = access.getOpcode();
    if (Types.isPlatform(named)) {
      require(opcode == GETSTATIC && PureJdk.has(named));
      return access.owner + "." + access.name;
    }
    Field field = InterpreterMemberResolver.field(named, access.name);
    if (field.isEnumConstant() || (opcode != GETSTATIC && isData(named))) {
      meet(named);
      require(opcode != PUTFIELD || in instanceof Constructor<?>);
      return field.toString();
    }
    require(opcode == GETSTATIC || (opcode == GETFIELD && named.isAssignableFrom(receiver)));
    if (field.getType().isArray()) {
      seesArrays |= !field.isSynthetic();
    } else if (field.getType().isEnum()) {
      meet(field.getType());
    }
    if (!fields.contains(field)) {
      fields.add(field);
    }
    return access.desc + fields.indexOf(field);
  }

  private static void require(boolean pure) {
    if (!pure) {
      throw impure();
    }
  }

  private static InterpreterAbort impure() {
    return new InterpreterAbort("the method may have an effect");
  }
}
