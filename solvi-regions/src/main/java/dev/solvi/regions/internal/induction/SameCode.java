package dev.solvi.regions.internal.induction;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.InterpreterMemberResolver;
import dev.solvi.regions.internal.machine.InterpreterRecords;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramCode;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Skips a {@link PureMethod} that both versions have, where following it fails: equal arguments
 * give equal outcomes, whatever those are.
 */
final class SameCode {
  private static final int MAX_REACHED = 2_000;

  private final Map<List<?>, Optional<PureMethod>> read = new HashMap<>();
  private final List<SymbolicDecision> versions;
  private @Nullable Set<List<String>> shared;

  SameCode(SymbolicDecision own, SymbolicDecision other) {
    this.versions = List.of(own, other);
  }

  private Optional<PureMethod> pure(ProgramCode program, Method method, Class<?> receiver) {
    return read.computeIfAbsent(
        List.of(method, receiver), unused -> PureMethod.of(program, method, receiver));
  }

  private boolean isInBoth(PureMethod method) {
    if (shared == null) {
      shared = textsOf(versions.get(0));
      shared.retainAll(textsOf(versions.get(1)));
    }
    return shared.contains(method.text());
  }

  /** Only tells what is worth skipping, so it may miss the overrides of what is called. */
  private Set<List<String>> textsOf(SymbolicDecision version) {
    ProgramCode program = version.program();
    var reached = new ArrayList<Executable>(version.logic().roots());
    var texts = new HashSet<List<String>>();
    for (int i = 0; i < reached.size() && i < MAX_REACHED; i++) {
      Executable member = reached.get(i);
      if (member instanceof Method method) {
        pure(program, method, method.getDeclaringClass()).ifPresent(pure -> texts.add(pure.text()));
      }
      program.codeOf(member).stream()
          .flatMap(code -> Stream.of(code.method().instructions.toArray()))
          .flatMap(node -> calleeOf(node, member.getDeclaringClass()))
          .filter(callee -> program.isOwn(callee.getDeclaringClass()) && !reached.contains(callee))
          .forEach(reached::add);
    }
    return texts;
  }

  private static Stream<Executable> calleeOf(AbstractInsnNode node, Class<?> from) {
    try {
      if (node instanceof MethodInsnNode call) {
        return Stream.of(InterpreterMemberResolver.member(call.owner, call.name, call.desc, from));
      }
      return node instanceof InvokeDynamicInsnNode call
              && call.bsm.getName().endsWith("etafactory")
              && call.bsmArgs[1] instanceof Handle body
          ? Stream.of(
              InterpreterMemberResolver.member(
                  body.getOwner(), body.getName(), body.getDesc(), from))
          : Stream.empty();
    } catch (InterpreterAbort | LinkageError missing) {
      return Stream.empty();
    }
  }

  /** Returns the result of a call, which the supplier would interpret. */
  ConcolicValue call(AbstractRun run, LibraryCall call, Supplier<ConcolicValue> body) {
    ProgramCode program = run.machine().program();
    ValueShape result = shapeOf(call.result(), 0);
    if (!(call.member() instanceof Method method)
        || result == null
        || !program.isOwn(call.owner())) {
      return body.get();
    }
    Class<?> receiver = call.hasReceiver() ? call.get(0).type() : call.owner();
    PureMethod pure = pure(program, method, receiver).filter(this::isInBoth).orElse(null);
    if (pure == null) {
      return body.get();
    }
    if (pure.isRecursive()
        || run.plan().replaces(pure.text())
        || (!isTrivial(program, method) && run.strategy().skipsSameCode())) {
      var arguments = new PureArguments(run);
      if (arguments.describe(call, pure.fields())) {
        return run.functions()
            .shaped(List.of(pure.text(), arguments.key()), arguments.terms(), result);
      }
    }
    int gaps = run.machine().recorder().gaps().size();
    int known = run.plan().changes();
    boolean aborted = false;
    try {
      return body.get();
    } catch (InterpreterAbort abort) {
      aborted = !run.hasEnded();
      throw abort;
    } finally {
      // The innermost method is skipped first, so that most is known of the others.
      if ((aborted || run.machine().recorder().gaps().size() > gaps)
          && run.plan().changes() == known) {
        run.plan().replace(pure.text());
      }
    }
  }

  /** Whether a method has neither a branch nor a call, as a getter has not. */
  private static boolean isTrivial(ProgramCode program, Method method) {
    return program.codeOf(method).stream()
        .flatMap(code -> Stream.of(code.method().instructions.toArray()))
        .noneMatch(
            node -> node instanceof MethodInsnNode || !MethodLoops.targetsOf(node).isEmpty());
  }

  /** Returns the shape of all values of a type, if it has one. */
  private static @Nullable ValueShape shapeOf(Class<?> type, int depth) {
    if (type == void.class) {
      return ValueShape.EMPTY;
    } else if (Sort.of(type) != Sort.OTHER && type != Enum.class) {
      var scalar = new ValueShape.Scalar(Types.boxed(type));
      return type.isPrimitive() ? scalar : new ValueShape.OrNull(scalar);
    } else if (!type.isRecord() || depth > 1) {
      return null;
    }
    var fields = new LinkedHashMap<Field, ValueShape>();
    for (Field field : InterpreterRecords.fields(type)) {
      ValueShape shape = shapeOf(field.getType(), depth + 1);
      if (shape == null) {
        return null;
      }
      fields.put(field, shape);
    }
    return new ValueShape.OrNull(new ValueShape.Composite(type, fields));
  }
}
