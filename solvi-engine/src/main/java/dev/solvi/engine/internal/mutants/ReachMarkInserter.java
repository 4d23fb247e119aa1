package dev.solvi.engine.internal.mutants;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import dev.solvi.engine.internal.bytecode.ClassLookup;
import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.InstructionSnippet;
import dev.solvi.engine.internal.bytecode.MethodExitInserter;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/**
 * Inserts the marks that tell which mutants a run reaches.
 *
 * <p>A mark is a numbered call of {@link ReachMarks#pass}, at a method's entry, at an instruction
 * that has mutants, or where a constant is read. Each case runs once on the marked, unmutated code.
 * A case that does not pass a mutant's mark cannot be affected by that mutant, and need not be run
 * against it.
 */
public final class ReachMarkInserter {
  /**
   * A marked class.
   *
   * @param omitted its marks, if it had no room for them
   */
  @SuppressWarnings("ArrayRecordComponent") // never changed or compared
  private record Marked(byte[] code, BitSet omitted) {}

  private final ClassLookup lookup;
  private final Map<String, Marked> classes = new HashMap<>();
  private final Map<Mutant, Integer> ofMutants = new HashMap<>();
  private final Map<ClassMember, Integer> ofEntries = new LinkedHashMap<>();
  private final Map<ClassMember, Integer> ofReads = new HashMap<>();
  private final Map<Mutant, ClassMember> constants = new HashMap<>();
  private int marks;

  ReachMarkInserter(ClassLookup lookup) {
    this.lookup = lookup;
  }

  /** Returns the mark of a mutant, or -1 if the marked build has not loaded its class. */
  public synchronized int markOf(Mutant mutant) {
    return ofMutants.getOrDefault(mutant, -1);
  }

  /** Returns the mark of all reads of the constant that a mutant changes, or -1 if it has none. */
  public synchronized int markOfReads(Mutant mutant) {
    return ofReads.getOrDefault(constants.get(mutant), -1);
  }

  /** Returns the marks at the entries of a class's methods. */
  public synchronized IntStream marksOfEntries(String owner) {
    return lookup.tree(owner).stream()
        .flatMap(type -> type.methods.stream().map(method -> ClassMember.of(type, method)))
        .filter(ofEntries::containsKey)
        .mapToInt(ofEntries::get);
  }

  /** Returns the methods whose entries are among some marks. */
  public synchronized Set<ClassMember> entered(BitSet passed) {
    var methods = new LinkedHashSet<ClassMember>();
    ofEntries.forEach(
        (method, mark) -> {
          if (passed.get(mark)) {
            methods.add(method);
          }
        });
    return methods;
  }

  /**
   * Returns a class with marks and step counting, for a copy that is loading it. The function finds
   * its mutants.
   */
  synchronized byte[] mark(
      String name, byte[] bytes, Function<ClassNode, Map<Mutant, AbstractInsnNode>> mutants) {
    Marked marked = classes.computeIfAbsent(name, unused -> mark(bytes, mutants));
    // Without its marks, each part of the class is taken to be reached whenever it is loaded.
    marked.omitted.stream().forEach(ReachMarks::passInInitialiser);
    marked.omitted.stream().forEach(ReachMarks::pass);
    return marked.code;
  }

  private Marked mark(byte[] bytes, Function<ClassNode, Map<Mutant, AbstractInsnNode>> mutants) {
    ClassNode type = ClassTrees.read(bytes);
    Map<Mutant, AbstractInsnNode> instructions = mutants.apply(type);
    int first = marks;
    var own = new BitSet();
    var markAt = new HashMap<AbstractInsnNode, Integer>();
    instructions.forEach(
        (mutant, at) ->
            ConstantStatement.around(type, mutant.method().methodIn(type).orElseThrow(), at)
                .ifPresent(statement -> constants.put(mutant, statement.result())));
    instructions.forEach(
        (mutant, at) -> {
          MethodNode method = mutant.method().methodIn(type).orElseThrow();
          ofMutants.put(mutant, markAt.computeIfAbsent(at, unused -> markBefore(at, method)));
        });
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        markReads(method, own);
        markEntry(ClassMember.of(type, method), method);
      }
    }
    own.set(first, marks);
    try {
      return new Marked(StepCounterInserter.instrument(type), new BitSet());
    } catch (MethodTooLargeException e) {
      return new Marked(StepCounterInserter.instrument(bytes), own);
    }
  }

  private int markBefore(AbstractInsnNode at, MethodNode method) {
    // Nothing may come between a label and a NEW: frames name the new object by that label.
    if (at.getOpcode() == NEW) {
      method.instructions.insert(at, callOf("pass", marks));
    } else {
      method.instructions.insertBefore(at, callOf("pass", marks));
    }
    return marks++;
  }

  private void markReads(MethodNode method, BitSet inserted) {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node.getOpcode() == GETSTATIC || node.getOpcode() == GETFIELD) {
        ConstantStatement.readBy((FieldInsnNode) node, lookup)
            .map(constant -> ofReads.computeIfAbsent(constant, unused -> marks++))
            .ifPresent(
                mark -> {
                  method.instructions.insertBefore(node, callOf("pass", mark));
                  inserted.set(mark);
                });
      }
    }
  }

  private void markEntry(ClassMember member, MethodNode method) {
    method.instructions.insert(callOf("pass", marks));
    ofEntries.put(member, marks++);
    if (method.name.equals(ClassTrees.INITIALISER)) {
      MethodExitInserter.surround(
          method, callOf("initialising", 1), exit -> callOf("initialising", -1));
    }
  }

  private static InsnList callOf(String name, int argument) {
    return InstructionSnippet.of().call(ReachMarks.class, name, argument);
  }
}
