package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Shows as one edit the hunks that only give an enum's constants other ordinals. */
final class EnumOrder {
  /** A constant is made by {@code new}, {@code dup}, its name, its ordinal and its arguments. */
  private static final int ORDINAL = 3;

  /** The instructions that make one constant, and their tokens without its ordinal. */
  private record Making(int from, int to, List<String> tokens) {}

  private EnumOrder() {}

  /** Returns nothing for any other hunk. */
  static Optional<EditText> of(MethodDifference code, Segment hunk) {
    List<String> was = constantsOf(code.old.type);
    List<String> is = constantsOf(code.now.type);
    if (was.equals(is) || !movesConstants(code, hunk)) {
      return Optional.empty();
    }
    int shorter = Math.min(was.size(), is.size());
    int head = 0;
    while (head < shorter && was.get(head).equals(is.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && was.get(was.size() - 1 - tail).equals(is.get(is.size() - 1 - tail))) {
      tail++;
    }
    return Optional.of(
        EditText.of(
            ClassTrees.sourceOf(code.now.type),
            head < is.size() ? lineOf(code.now.type, is.get(head)) : 0,
            String.join(", ", was.subList(head, was.size() - tail)),
            String.join(", ", is.subList(head, is.size() - tail))));
  }

  private static List<String> constantsOf(ClassNode type) {
    return type.fields.stream()
        .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
        .map(field -> field.name)
        .toList();
  }

  private static boolean movesConstants(MethodDifference code, Segment hunk) {
    if (!code.now.method.name.equals(ClassTrees.INITIALISER)) {
      return code.now.method.name.equals("$values");
    }
    var touched = new HashSet<String>();
    for (Side side : Side.values()) {
      makings(code.code(side))
          .forEach(
              (name, making) -> {
                if (making.from < hunk.to(side) && hunk.from(side) < making.to) {
                  touched.add(name);
                }
              });
    }
    Map<String, Making> old = makings(code.old);
    Map<String, Making> now = makings(code.now);
    return !touched.isEmpty()
        && touched.stream()
            .allMatch(
                name -> {
                  Making was = old.get(name);
                  Making is = now.get(name);
                  return was != null && is != null && was.tokens.equals(is.tokens);
                });
  }

  private static Map<String, Making> makings(MethodCode initialiser) {
    var constants = new HashSet<>(constantsOf(initialiser.type));
    var makings = new LinkedHashMap<String, Making>();
    for (int from = 0, at = 0; at < initialiser.size(); at++) {
      if (initialiser.code.get(at) instanceof FieldInsnNode field
          && field.getOpcode() == Opcodes.PUTSTATIC
          && constants.contains(field.name)) {
        int ordinal = from + ORDINAL;
        List<String> tokens =
            IntStream.range(from, at)
                .filter(i -> i != ordinal)
                .mapToObj(initialiser::token)
                .toList();
        makings.put(field.name, new Making(from, at + 1, tokens));
        from = at + 1;
      }
    }
    return makings;
  }

  private static int lineOf(ClassNode type, String constant) {
    return type.methods.stream()
        .filter(method -> method.name.equals(ClassTrees.INITIALISER))
        .map(method -> new MethodCode(type, method))
        .flatMap(
            code -> Stream.ofNullable(makings(code).get(constant)).map(it -> code.line(it.from)))
        .findFirst()
        .orElse(0);
  }
}
