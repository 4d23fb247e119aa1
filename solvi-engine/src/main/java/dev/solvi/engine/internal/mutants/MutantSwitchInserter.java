package dev.solvi.engine.internal.mutants;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.InstructionSnippet;
import dev.solvi.engine.internal.bytecode.MethodExitInserter;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts many mutants into one class, for a {@link MutantSwitch} to choose from.
 *
 * <p>Each mutant of a method becomes a private copy of that method, which the original calls while
 * the mutant is on. Each mutant of a {@link ConstantStatement} becomes a method that returns the
 * changed value. Initialisers and constructors report their ends, so that their state is watched.
 */
final class MutantSwitchInserter {
  /** The copies grow with the square of a method's size. Mutants beyond this are left out. */
  private static final int MAX_INSTRUCTIONS = 200_000;

  /**
   * Where a class has a mutant.
   *
   * @param number unique in the project
   * @param constant the static field whose changed value its method returns, if it does that
   */
  record Position(int number, @Nullable String constant) {
    String method() {
      return "solvi$" + number;
    }
  }

  /** A class file, and the mutants in it. */
  @SuppressWarnings("ArrayRecordComponent") // never changed or compared
  record Switchable(byte[] code, Map<Mutant, Position> positions) {}

  private final ClassMutator mutator;
  private final ClassNode type;
  private final Map<Mutant, Position> positions = new HashMap<>();
  private final Map<MethodNode, List<Position>> switches = new LinkedHashMap<>();
  private final Map<MethodNode, List<MethodMutator.Place>> places = new HashMap<>();
  private final List<MethodNode> copies = new ArrayList<>();
  private final List<ConstantStatement> constants = new ArrayList<>();
  private int instructions;

  private MutantSwitchInserter(ClassMutator mutator, ClassNode type) {
    this.mutator = mutator;
    this.type = type;
  }

  /**
   * Returns a class with step counting, and with those of some mutants that can be switched.
   *
   * @param mutants by their numbers, in that order
   */
  static Switchable insert(byte[] bytes, Map<Integer, Mutant> mutants, ClassMutator mutator) {
    var inserter = new MutantSwitchInserter(mutator, ClassTrees.read(bytes));
    mutants.forEach(inserter::add);
    return inserter.finish();
  }

  private void add(int number, Mutant mutant) {
    if (instructions > MAX_INSTRUCTIONS
        || mutant.method().isConstructor()
        || mutant.kind() == Mutant.Kind.CATALOG) {
      return;
    }
    MethodNode original = mutant.method().methodIn(type).orElseThrow();
    var changed = new MethodNode(original.access, original.name, original.desc, null, null);
    original.accept(changed);
    MethodMutator.Place place =
        places.computeIfAbsent(original, it -> mutatorOf(it).places()).get(mutant.index());
    MethodMutation mutation = mutatorOf(changed).at(place);
    ConstantStatement constant =
        ConstantStatement.around(type, changed, mutation.at()).orElse(null);
    if (constant == null && original.name.equals(ClassTrees.INITIALISER)) {
      return;
    }
    mutation.edit().run();
    var position = new Position(number, constant == null ? null : constant.field().name);
    // It has no annotation, so no framework takes it for one of the user's methods.
    int access = ACC_PRIVATE | ACC_SYNTHETIC | (original.access & ACC_STATIC);
    var copy = new MethodNode(access, position.method(), original.desc, null, null);
    if (constant == null) {
      copy.instructions = changed.instructions;
      copy.tryCatchBlocks = changed.tryCatchBlocks;
      switches.computeIfAbsent(original, unused -> new ArrayList<>()).add(position);
    } else {
      copy.instructions = constant.cutFrom(changed);
      copy.desc = "()Ljava/lang/Object;";
      constants.add(constant);
    }
    copies.add(copy);
    positions.put(mutant, position);
    instructions += copy.instructions.size();
  }

  private MethodMutator mutatorOf(MethodNode method) {
    return new MethodMutator(type, method, mutator.loader());
  }

  private Switchable finish() {
    type.methods.addAll(copies);
    StepCounterInserter.insert(type);
    // Before the count of its step, which the copy has too.
    switches.forEach((method, all) -> method.instructions.insert(switchTo(all, method)));
    reportState();
    constants.stream()
        .filter(constant -> !constant.isOfAnEnum())
        .forEach(constant -> constant.field().access &= ~ACC_FINAL);
    return new Switchable(
        copies.isEmpty() ? ClassTrees.write(type) : mutator.writeWithNewFrames(type), positions);
  }

  private InsnList switchTo(List<Position> all, MethodNode method) {
    var unchanged = new LabelNode();
    var choice = new LookupSwitchInsnNode(unchanged, null, null);
    InstructionSnippet code =
        InstructionSnippet.of().call(MutantSwitch.class, "chosen").then(choice);
    for (Position position : all) {
      var label = new LabelNode();
      choice.keys.add(position.number());
      choice.labels.add(label);
      code.then(label).then(callOf(position, method));
    }
    return code.then(unchanged);
  }

  private InsnList callOf(Position position, MethodNode method) {
    boolean isStatic = (method.access & ACC_STATIC) != 0;
    var code = new InsnList();
    int slot = 0;
    if (!isStatic) {
      code.add(new VarInsnNode(ALOAD, slot++));
    }
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      code.add(new VarInsnNode(parameter.getOpcode(ILOAD), slot));
      slot += parameter.getSize();
    }
    code.add(
        new MethodInsnNode(
            isStatic ? INVOKESTATIC : INVOKESPECIAL,
            type.name,
            position.method(),
            method.desc,
            (type.access & ACC_INTERFACE) != 0));
    code.add(new InsnNode(Type.getReturnType(method.desc).getOpcode(IRETURN)));
    return code;
  }

  private void reportState() {
    if (type.methods.stream().noneMatch(method -> method.name.equals(ClassTrees.INITIALISER))
        && type.fields.stream()
            .anyMatch(it -> (it.access & (ACC_STATIC | ACC_FINAL)) == ACC_STATIC)) {
      var initialiser = new MethodNode(ACC_STATIC, ClassTrees.INITIALISER, "()V", null, null);
      initialiser.instructions.add(new InsnNode(RETURN));
      type.methods.add(initialiser);
    }
    for (MethodNode method : type.methods) {
      if (method.name.equals(ClassTrees.INITIALISER)) {
        MethodExitInserter.surround(method, new InsnList(), this::endOfInitialiser);
      } else if (method.name.equals("<init>")) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
          if (node.getOpcode() == RETURN) {
            method.instructions.insertBefore(
                node,
                InstructionSnippet.of(new VarInsnNode(ALOAD, 0)).call(MutantSwitch.class, "made"));
          }
        }
      }
    }
  }

  private InsnList endOfInitialiser(int opcode) {
    return opcode == ATHROW
        ? InstructionSnippet.of().call(MutantSwitch.class, "spoil")
        : InstructionSnippet.of(new LdcInsnNode(Type.getObjectType(type.name)))
            .call(MutantSwitch.class, "initialised");
  }
}
