package dev.solvi.engine.internal.edits;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Finds the methods of a class's two versions that stand for each other: by their signature, or
 * else by their code, as after a rename. It gives today's lambdas the numbers that they had.
 */
final class MethodPairing {
  /** A method on either side, or on both. */
  record Pair(@Nullable MethodNode old, @Nullable MethodNode now) {
    MethodNode latest() {
      return requireNonNull(now != null ? now : old);
    }
  }

  private record Candidate(MethodNode old, MethodNode now, double likeness) {}

  /** Methods of another name must be this alike. */
  private static final double RENAMED = 0.6;

  private MethodPairing() {}

  static boolean isLambda(MethodNode method) {
    return (method.access & Opcodes.ACC_PRIVATE) != 0 && method.name.contains("lambda$");
  }

  /** Returns the pairs by name, each lambda beside the method that it stands in. */
  static List<Pair> of(ClassNode old, ClassNode now) {
    var pairs = new ArrayList<Pair>();
    var before = new ArrayList<>(old.methods);
    var after = new ArrayList<>(now.methods);
    before.sort(comparing(Instructions::firstLine));
    after.sort(comparing(Instructions::firstLine));
    for (MethodNode is : now.methods) {
      for (MethodNode was : old.methods) {
        if (!isLambda(is) && is.name.equals(was.name) && is.desc.equals(was.desc)) {
          pairs.add(new Pair(was, is));
          before.remove(was);
          after.remove(is);
        }
      }
    }
    for (Candidate best : candidates(old, before, after)) {
      if (before.contains(best.old) && after.remove(best.now)) {
        before.remove(best.old);
        pairs.add(new Pair(best.old, best.now));
      }
    }
    before.forEach(was -> pairs.add(new Pair(was, null)));
    after.forEach(is -> pairs.add(new Pair(null, is)));
    pairs.sort(comparing(pair -> ClassMember.of(now, pair.latest()).writtenName()));
    renumberLambdas(now, pairs);
    return pairs;
  }

  private static List<Candidate> candidates(
      ClassNode type, List<MethodNode> before, List<MethodNode> after) {
    var candidates = new ArrayList<Candidate>();
    List<List<String>> tokens = after.stream().map(MethodPairing::tokens).toList();
    for (MethodNode was : before) {
      List<String> code = tokens(was);
      String name = ClassMember.of(type, was).writtenName();
      for (int i = 0; i < after.size(); i++) {
        MethodNode is = after.get(i);
        double likeness = SequenceMatch.likeness(code, tokens.get(i));
        boolean namesakes = name.equals(ClassMember.of(type, is).writtenName());
        boolean renamable = !was.name.startsWith("<") && !is.name.startsWith("<");
        if (isLambda(was) == isLambda(is) && (namesakes || (renamable && likeness >= RENAMED))) {
          double sameType = was.desc.equals(is.desc) ? 0.1 : 0;
          candidates.add(new Candidate(was, is, likeness + sameType + (namesakes ? 1 : 0)));
        }
      }
    }
    candidates.sort(comparingDouble(candidate -> -candidate.likeness));
    return candidates;
  }

  private static List<String> tokens(MethodNode method) {
    return Instructions.of(method).stream()
        .map(node -> MethodCode.token(node).replaceAll("(lambda\\$[^(]*?)\\d+\\(", "$1("))
        .toList();
  }

  private static void renumberLambdas(ClassNode now, List<Pair> pairs) {
    var names = new HashMap<String, String>();
    for (Pair pair : pairs) {
      MethodNode was = pair.old;
      MethodNode is = pair.now;
      if (is != null && isLambda(is)) {
        boolean alike = was != null && was.desc.equals(is.desc) && was.access == is.access;
        // No compiler starts a number with a zero.
        String name = alike ? requireNonNull(was).name : is.name.replaceFirst("\\d+$", "00$0");
        names.put(is.name + is.desc, name);
        is.name = name;
      }
    }
    now.methods.forEach(method -> method.instructions.forEach(node -> rename(now, node, names)));
  }

  private static void rename(ClassNode type, AbstractInsnNode node, Map<String, String> names) {
    if (node instanceof MethodInsnNode call && call.owner.equals(type.name)) {
      call.name = names.getOrDefault(call.name + call.desc, call.name);
    } else if (node instanceof InvokeDynamicInsnNode dynamic) {
      dynamic.bsmArgs = dynamic.bsmArgs.clone();
      for (int i = 0; i < dynamic.bsmArgs.length; i++) {
        if (dynamic.bsmArgs[i] instanceof Handle it && it.getOwner().equals(type.name)) {
          String name = names.getOrDefault(it.getName() + it.getDesc(), it.getName());
          dynamic.bsmArgs[i] =
              new Handle(it.getTag(), it.getOwner(), name, it.getDesc(), it.isInterface());
        }
      }
    }
  }
}
