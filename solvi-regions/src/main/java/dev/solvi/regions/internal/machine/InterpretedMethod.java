package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.bytecode.SourceBranches;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A method's instructions, with their lines and resolved references. */
public final class InterpretedMethod {
  private final Class<?> owner;
  private final MethodNode method;
  private final String file;
  private final AbstractInsnNode[] instructions;
  private final int[] lines;
  private final @Nullable Object[] links;
  private final Set<AbstractInsnNode> ownBranches;
  private final Map<AbstractInsnNode, List<String>> textLabels = new HashMap<>();

  InterpretedMethod(
      Class<?> owner,
      ClassNode type,
      MethodNode method,
      SourceBranches branches,
      boolean inTheProject) {
    this.owner = owner;
    this.method = method;
    this.file = requireNonNullElse(type.sourceFile, owner.getName());
    this.instructions = method.instructions.toArray();
    this.lines = new int[instructions.length];

    this.links = new Object[instructions.length];
    List<AbstractInsnNode> numbered =
        Stream.of(instructions).filter(each -> each.getOpcode() >= 0).toList();
    Stream<AbstractInsnNode> written = branches.written().stream().map(numbered::get);
    this.ownBranches = written.filter(jump -> inTheProject && !asksALogger(jump)).collect(toSet());
    branches.textLabels().forEach((number, labels) -> textLabels.put(numbered.get(number), labels));
    int line = 0;
    for (int i = 0; i < instructions.length; i++) {
      line = instructions[i] instanceof LineNumberNode number ? number.line : line;
      lines[i] = line;
    }
  }

  /** Whether an instruction tests a logger's level, as in {@code if (log.isDebugEnabled())}. */
  static boolean asksALogger(AbstractInsnNode instruction) {
    return instruction.getPrevious() instanceof MethodInsnNode call
        && call.owner.matches(".*Log(ger)?")
        && call.name.matches("is((Trace|Debug|Info|Warn|Error)Enabled|Loggable)");
  }

  /** Returns what the handlers around an instruction catch. javac's own catch everything. */
  Stream<Class<?>> caughtAt(int index) {
    return method.tryCatchBlocks.stream()
        .filter(block -> block.type != null && !block.type.equals("java/lang/Throwable"))
        .filter(block -> indexOf(block.start) <= index && index < indexOf(block.end))
        .map(block -> InterpreterMemberResolver.type(block.type, owner));
  }

  boolean isInsideATry(int index) {
    return method.tryCatchBlocks.stream()
        .anyMatch(block -> indexOf(block.start) <= index && index < indexOf(block.end));
  }

  Class<?> owner() {
    return owner;
  }

  public MethodNode method() {
    return method;
  }

  AbstractInsnNode at(int index) {
    return instructions[index];
  }

  int indexOf(AbstractInsnNode instruction) {
    return method.instructions.indexOf(instruction);
  }

  /** Skips the labels and line numbers from an index on. */
  int nextInstruction(int index) {
    int next = index;
    while (instructions[next].getOpcode() < 0) {
      next++;
    }
    return next;
  }

  /** Whether this is the throwing default that javac adds to an exhaustive switch. */
  boolean isAnImpossibleDefault(int index) {
    return instructions[nextInstruction(index)] instanceof TypeInsnNode made
        && made.desc.matches("java/lang/(MatchException|IncompatibleClassChangeError)");
  }

  InterpretedBranchSite site(int index) {
    return new InterpretedBranchSite(this, index);
  }

  String where(int index) {
    return lines[index] == 0 ? file : file + ":" + lines[index];
  }

  /**
   * Returns the source's name of the variable that is stored to; null in a library or without debug
   * information.
   */
  @Nullable String nameOf(VarInsnNode store) {
    if (method.localVariables != null && owner().getClassLoader() instanceof SolverClassLoader) {
      int index = indexOf(store);
      for (LocalVariableNode local : method.localVariables) {
        if (local.index == store.var
            && indexOf(local.start) <= index + 1
            && index < indexOf(local.end)) {
          return local.name;
        }
      }
    }
    return null;
  }

  boolean isOwnBranch(int index) {
    return ownBranches.contains(instructions[index]);
  }

  /**
   * Returns the labels if a call is the {@code hashCode} that starts a switch on a string; else
   * none.
   */
  List<String> labelsAfter(MethodInsnNode call) {
    return textLabels.getOrDefault(call, List.of());
  }

  boolean mayThrow() {
    return Stream.of(instructions).anyMatch(each -> each.getOpcode() == Opcodes.ATHROW);
  }

  /**
   * Whether it has no branch, and calls only what gives a field its usual first value, or
   * constructors of which the same is true.
   */
  boolean onlyStores(Predicate<Executable> constructor) {
    return !mayThrow()
        && Stream.of(instructions)
            .allMatch(
                each ->
                    each instanceof MethodInsnNode call
                        ? cannotFail(call)
                            || (call.name.equals("<init>") && constructor.test(callee(call)))
                        : !(each instanceof JumpInsnNode));
  }

  private static boolean cannotFail(MethodInsnNode call) {
    return call.desc.startsWith("()")
        && (call.owner + "." + call.name)
            .matches(
                "java/lang/(Object|Record)\\.<init>|java/util/\\w*(List|Set|Map)\\.(<init>|of)|java/time/\\w+\\.now");
  }

  Executable callee(MethodInsnNode call) {
    return linked(
        call,
        Executable.class,
        () -> InterpreterMemberResolver.member(call.owner, call.name, call.desc, owner));
  }

  /** Returns what an instruction names, which is looked up once. */
  <T> T linked(AbstractInsnNode instruction, Class<T> kind, Supplier<T> lookUp) {
    int index = indexOf(instruction);
    if (links[index] == null) {
      links[index] = lookUp.get();
    }
    return kind.cast(requireNonNull(links[index]));
  }
}
