package dev.solvi.engine.internal.mutants;

import static java.util.Comparator.comparingInt;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.solvi.engine.internal.bytecode.ClassLookup;
import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the project's code that some methods can reach, whether or not a run did: the methods that
 * they call, and the initialisers of the fields that they read. A virtual call reaches only classes
 * that are instantiated.
 */
public final class MutationReachGraph {
  private final MutantClassLoaders loaders;
  private final Set<ClassMember> ran;
  private final ClassLookup classes;
  private final Deque<ClassMember> queue = new ArrayDeque<>();
  private final Set<ClassMember> called = new HashSet<>();
  private final Set<ClassMember> methods = new HashSet<>();
  private final Map<String, Set<ClassMember>> virtualCalls = new HashMap<>();
  private final Set<ClassMember> fieldsRead = new HashSet<>();
  private final Set<String> instantiated = new HashSet<>();

  /** Takes the methods to start from, and all that ran, including during set-up. */
  public MutationReachGraph(
      MutantClassLoaders loaders, Set<ClassMember> roots, Set<ClassMember> ran) {
    this.loaders = loaders;
    this.classes = loaders.lookup();
    this.ran = ran;
    ran.stream()
        .filter(ClassMember::isConstructor)
        .forEach(constructor -> instantiated.add(constructor.owner()));
    roots.forEach(this::call);
    ran.forEach(this::followLambdasOf);
    while (!queue.isEmpty()) {
      while (!queue.isEmpty()) {
        visit(queue.remove());
      }
      dispatch();
    }
  }

  /** Returns the mutants in that code, by class and then in its order. */
  public List<Mutant> mutants() {
    return methods.stream()
        .map(ClassMember::owner)
        .distinct()
        .sorted()
        .flatMap(name -> loaders.mutantsOf(name).stream().sorted(comparingInt(Mutant::line)))
        .filter(mutant -> methods.contains(mutant.method()))
        .filter(mutant -> mutant.field() == null || fieldsRead.contains(mutant.field()))
        .toList();
  }

  /**
   * Setting up may register lambdas and method references that no case has run. Those that go
   * straight into a field count only if that is read.
   */
  private void followLambdasOf(ClassMember setUp) {
    ClassNode type = classes.tree(setUp.owner()).orElseThrow();
    MethodNode method = setUp.methodIn(type).orElseThrow();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof InvokeDynamicInsnNode
          && ClassMutator.fieldOf(type, method, node) == null) {
        follow(node);
      }
    }
  }

  private void call(ClassMember method) {
    if (called.add(method)) {
      queue.add(method);
    }
  }

  private void dispatch() {
    for (String name : instantiated) {
      classes.withSupertypes(name).stream()
          .flatMap(owner -> virtualCalls.getOrDefault(owner, Set.of()).stream())
          .forEach(virtual -> call(new ClassMember(name, virtual.name(), virtual.descriptor())));
    }
  }

  private void visit(ClassMember wanted) {
    for (ClassNode type : classes.possibleDeclarers(wanted)) {
      MethodNode method = wanted.methodIn(type).orElse(null);
      if (method != null) {
        if (methods.add(ClassMember.of(type, method))) {
          method.instructions.forEach(this::follow);
        }
        return;
      }
    }
  }

  private void follow(AbstractInsnNode node) {
    if (node instanceof MethodInsnNode call) {
      follow(
          new ClassMember(call.owner, call.name, call.desc),
          call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE);
    } else if (node instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle handle && handle.getTag() >= H_INVOKEVIRTUAL) {
          follow(
              new ClassMember(handle.getOwner(), handle.getName(), handle.getDesc()),
              handle.getTag() == H_INVOKEVIRTUAL || handle.getTag() == H_INVOKEINTERFACE);
        }
      }
    } else if (node.getOpcode() == GETSTATIC || node.getOpcode() == GETFIELD) {
      read(ClassMember.of((FieldInsnNode) node), node.getOpcode() == GETSTATIC);
    }
  }

  private void follow(ClassMember method, boolean virtual) {
    call(method);
    if (virtual) {
      virtualCalls.computeIfAbsent(method.owner(), owner -> new HashSet<>()).add(method);
    } else if (method.isConstructor()) {
      instantiated.add(method.owner());
    }
  }

  private void read(ClassMember field, boolean isStatic) {
    ClassNode type = classes.declarerOfField(field).orElse(null);
    if (type != null
        && fieldsRead.add(new ClassMember(type.name, field.name(), field.descriptor()))) {
      if (isStatic || (type.access & ACC_ENUM) != 0) {
        call(new ClassMember(type.name, ClassTrees.INITIALISER, "()V"));
      } else {
        type.methods.stream()
            .map(method -> ClassMember.of(type, method))
            .filter(method -> method.isConstructor() && ran.contains(method))
            .forEach(this::call);
      }
    }
  }
}
