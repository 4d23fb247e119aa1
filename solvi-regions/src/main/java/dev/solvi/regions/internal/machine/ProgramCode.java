package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.SourceBranches;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.regions.internal.budget.SolverBudget;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The parsed bytecode of one build, shared by all its runs. */
public final class ProgramCode {
  /**
   * The calls that {@code solvi.opaque} and {@code solvi.replace} keep from being interpreted.
   *
   * @param replaced by static methods that take the same arguments
   */
  public record CallOverrides(Set<Method> opaque, Map<Method, Method> replaced) {}

  private record Parsed(ClassNode type, Map<String, SourceBranches> branches) {
    // Not the engine's reader: each of the two jars has its own relocated ASM.
    static Parsed of(byte[] bytes) {
      var type = new ClassNode();
      new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
      return new Parsed(type, SourceBranches.in(bytes));
    }
  }

  private record Dispatch(Class<?> receiver, Method method) {}

  private SolverBudget budget = SolverBudget.unlimited();
  private final SolverClassLoader loader;
  private final CallOverrides overrides;
  private final Map<Class<?>, Optional<Parsed>> classes = new HashMap<>();
  private final Map<Executable, Optional<InterpretedMethod>> codes = new HashMap<>();
  private final Map<Executable, Boolean> plain = new HashMap<>();
  private final List<InstructionCoverage> coverages = new ArrayList<>();
  private final Map<Dispatch, Method> dispatched = new HashMap<>();

  public ProgramCode(SolverClassLoader loader, CallOverrides overrides) {
    this.loader = loader;
    this.overrides = overrides;
  }

  /** Starts the coverage of one more decision. */
  public InstructionCoverage cover() {
    var coverage = new InstructionCoverage();
    coverages.add(coverage);
    return coverage;
  }

  /** Drops the coverage of runs that turned out to show nothing. */
  public void forget(InstructionCoverage coverage) {
    coverages.remove(coverage);
  }

  /** Whether any decision has come to an instruction, or to the next after a label. */
  boolean hasRun(InterpretedMethod code, int index) {
    return coverages.stream().anyMatch(each -> each.has(code, code.nextInstruction(index)));
  }

  CallOverrides overrides() {
    return overrides;
  }

  public boolean isOwn(Class<?> type) {
    return loader.equals(type.getClassLoader());
  }

  /** Returns the instructions of a method, unless it is the JDK's or has none. */
  public Optional<InterpretedMethod> codeOf(Executable member) {
    return codes.computeIfAbsent(member, this::read);
  }

  boolean onlyStores(Executable member) {
    if (!plain.containsKey(member)) {
      plain.put(member, false); // for a constructor that calls itself
      plain.put(
          member, codeOf(member).filter(code -> code.onlyStores(this::onlyStores)).isPresent());
    }
    return plain.getOrDefault(member, false);
  }

  private Optional<InterpretedMethod> read(Executable member) {
    Class<?> owner = member.getDeclaringClass();
    Parsed parsed =
        isNative(owner) ? null : classes.computeIfAbsent(owner, this::parse).orElse(null);
    if (parsed == null) {
      return Optional.empty();
    }
    String name = member instanceof Method ? member.getName() : "<init>";
    String descriptor =
        member instanceof Method method
            ? Type.getMethodDescriptor(method)
            : Type.getConstructorDescriptor((Constructor<?>) member);
    for (MethodNode method : parsed.type().methods) {
      if (method.name.equals(name)
          && method.desc.equals(descriptor)
          && method.instructions.size() > 0) {
        SourceBranches branches = requireNonNull(parsed.branches().get(name + descriptor));
        return Optional.of(
            new InterpretedMethod(owner, parsed.type(), method, branches, isOwn(owner)));
      }
    }
    return Optional.empty();
  }

  private Optional<Parsed> parse(Class<?> type) {
    return loader.codeOf(type).map(Parsed::of);
  }

  /** Whether a class is never interpreted: the JDK's, and solvi's own lists and clocks. */
  private static boolean isNative(Class<?> type) {
    return Types.isPlatform(type) || type.getName().matches("dev\\.solvi\\..*internal\\..*");
  }

  /** Returns the method that runs when one is called on an object of a class. */
  public Method dispatch(Class<?> receiver, Method method) {
    if (Modifier.isPrivate(method.getModifiers())
        || isNative(receiver)
        || Proxies.isOfAnInterface(receiver)) {
      return method;
    }
    return dispatched.computeIfAbsent(
        new Dispatch(receiver, method),
        unused -> {
          Method found =
              InterpreterMemberResolver.method(
                  receiver, method.getName(), InterpreterMemberResolver.signatureOf(method));
          return Types.isPlatform(found.getDeclaringClass()) ? method : found;
        });
  }

  /** Makes a long interpretation of this code end with the budget. */
  public void keepTo(SolverBudget limits) {
    budget = limits;
  }

  SolverBudget budget() {
    return budget;
  }
}
