package dev.solvi.engine.internal.mutants;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.coverage.InstructionSnippet;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Puts a call of {@link ReachMarks} at each method's entry and each mutant's place, and numbers
 * them.
 */
public final class ReachMarkInserter {
  /** Each mark is a {@link Mutant}, or the {@link ClassMember} whose entry it is. */
  private final Map<Record, Integer> marks = new LinkedHashMap<>();

  ReachMarkInserter() {}

  /** Returns the mark of a mutant, or -1 if the marked build has not loaded its class. */
  public synchronized int markOf(Mutant mutant) {
    return marks.getOrDefault(mutant, -1);
  }

  /** Returns the methods whose entries are among some marks. */
  public synchronized Set<ClassMember> entered(BitSet passed) {
    var methods = new LinkedHashSet<ClassMember>();
    marks.forEach(
        (marked, mark) -> {
          if (marked instanceof ClassMember method && passed.get(mark)) {
            methods.add(method);
          }
        });
    return methods;
  }

  /** Returns a class with marks and guards. The function finds its mutants. */
  synchronized byte[] mark(
      byte[] bytes, Function<ClassNode, Map<Mutant, AbstractInsnNode>> mutants) {
    ClassNode type = ClassTrees.read(bytes);
    Map<Mutant, AbstractInsnNode> anchors = mutants.apply(type);
    var markAt = new HashMap<AbstractInsnNode, Integer>();
    for (MethodNode method : type.methods) {
      ClassMember member = ClassMember.of(type, method);
      anchors.forEach(
          (mutant, at) -> {
            if (mutant.method().equals(member)) {
              marks.put(mutant, markAt.computeIfAbsent(at, unused -> markBefore(at, method)));
            }
          });
      if (method.instructions.size() > 0) {
        markEntry(member, method);
      }
    }
    try {
      return StepCounterInserter.add(type);
    } catch (MethodTooLargeException e) {
      // Without its marks, each mutant of the class is taken to be reached whenever it is loaded.
      anchors.keySet().forEach(mutant -> ReachMarks.passForAll(markOf(mutant)));
      type.methods.forEach(
          method -> ReachMarks.pass(marks.getOrDefault(ClassMember.of(type, method), 0)));
      return StepCounterInserter.add(bytes);
    }
  }

  private int markBefore(AbstractInsnNode at, MethodNode method) {
    // A frame names an object that is not yet constructed by the position of its NEW.
    if (at.getOpcode() == NEW) {
      method.instructions.insert(at, toMarks("pass", marks.size()));
    } else {
      method.instructions.insertBefore(at, toMarks("pass", marks.size()));
    }
    return marks.size();
  }

  private void markEntry(ClassMember member, MethodNode method) {
    method.instructions.insert(toMarks("pass", marks.size()));
    marks.put(member, marks.size());
    if (method.name.equals(ClassTrees.INITIALISER)) {
      for (AbstractInsnNode node : method.instructions.toArray()) {
        if (node.getOpcode() == RETURN) {
          method.instructions.insertBefore(node, toMarks("initialising", -1));
        }
      }
      method.instructions.insert(toMarks("initialising", 1));
    }
  }

  private static InsnList toMarks(String name, int argument) {
    InstructionSnippet call = InstructionSnippet.of().push(argument);
    call.add(
        new MethodInsnNode(INVOKESTATIC, Type.getInternalName(ReachMarks.class), name, "(I)V"));
    return call;
  }
}
