package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts the instructions of one method to all operators. It is used for one question. */
final class MethodMutator {
  /**
   * Where a mutation is found, which is the same in any copy of the method.
   *
   * @param instruction the index of the one that the operators were given
   * @param ordinal its place among the mutations that they found there
   */
  record Place(int instruction, int ordinal) {}

  private final ClassNode type;
  private final MethodNode method;
  private final ClassLoader loader;
  private final List<MethodMutation> found = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();
  private final List<Consumer<AbstractInsnNode>> operators;
  private @Nullable Set<AbstractInsnNode> inert;

  MethodMutator(ClassNode type, MethodNode method, ClassLoader loader) {
    this.type = type;
    this.method = method;
    this.loader = loader;
    var texts = new MutantOperandText(type, method);
    var conditions = new ConditionMutations(method, texts, this::isInert, this::add);
    var origins = new MutatedValueOrigins(type, method);
    this.operators =
        List.of(
            conditions::addAt,
            new ConstantMutations(method, texts, conditions, loader, this::add)::addAt,
            new OperationMutations(method, texts, this::add)::addAt,
            new ReturnMutations(method, texts, origins, this::add)::addAt,
            new SwitchMutations(method, loader, this::add)::addAt);
  }

  /** Returns the mutations of the annotations, and then those of the code in its order. */
  List<MethodMutation> all() {
    if (!GeneratedCode.isMutable(type, method) || LombokCode.includes(type, method, loader)) {
      return List.of();
    }
    new AnnotationMutations(type, method, loader, this::add).addAll();
    placeTheNewOnes(-1);
    List<AbstractInsnNode> code = Instructions.of(method);
    for (int i = 0; i < code.size(); i++) {
      if (!isInert(code.get(i))) {
        addAt(code.get(i));
        placeTheNewOnes(i);
      }
    }
    return found;
  }

  /** Returns the place of each of {@link #all}. */
  List<Place> places() {
    var unused = all();
    return places;
  }

  /** Returns one mutation of the code, without looking for the others. */
  MethodMutation at(Place place) {
    addAt(Instructions.of(method).get(place.instruction));
    return found.get(place.ordinal);
  }

  private void addAt(AbstractInsnNode node) {
    operators.forEach(operator -> operator.accept(node));
  }

  private void placeTheNewOnes(int instruction) {
    for (int ordinal = 0; places.size() < found.size(); ordinal++) {
      places.add(new Place(instruction, ordinal));
    }
  }

  private void add(Mutant.Kind kind, AbstractInsnNode at, String from, String to, Runnable edit) {
    found.add(new MethodMutation(kind, at, from + " -> " + to, edit));
  }

  private boolean isInert(AbstractInsnNode node) {
    if (inert == null) {
      inert = InertInstructions.of(type, method, loader);
    }
    return inert.contains(node);
  }
}
