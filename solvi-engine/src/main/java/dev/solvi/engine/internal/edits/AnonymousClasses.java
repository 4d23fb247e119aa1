package dev.solvi.engine.internal.edits;

import static java.util.Comparator.comparingDouble;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Gives an earlier build's anonymous classes the numbers that they have today. The compiler counts
 * them, so a new one would seem to replace all that follow it.
 */
final class AnonymousClasses extends Remapper {
  private record Candidate(String old, String now, double likeness) {}

  private static final Pattern NUMBERED =
      Pattern.compile("([^$]+(?:\\$\\D[^$]*)*\\$)(\\d+)(\\$.*)?");

  private final Map<String, String> names = new HashMap<>();

  private AnonymousClasses(Map<String, byte[]> old, Map<String, byte[]> now) {
    super(Opcodes.ASM9);
    List<ClassNode> before = anonymousIn(old);
    List<ClassNode> after = anonymousIn(now);
    var candidates = new ArrayList<Candidate>();
    for (ClassNode was : before) {
      after.stream()
          .filter(is -> kind(was).equals(kind(is)))
          .forEach(is -> candidates.add(new Candidate(was.name, is.name, likeness(was, is))));
    }
    candidates.sort(comparingDouble(candidate -> -candidate.likeness));
    var taken = new HashSet<String>();
    for (Candidate best : candidates) {
      if (!names.containsKey(best.old) && taken.add(best.now)) {
        names.put(best.old, best.now);
      }
    }
    // No compiler starts a number with a zero.
    before.forEach(was -> names.putIfAbsent(was.name, was.name.replaceFirst("\\d+$", "0$0")));
  }

  /**
   * Returns the earlier classes, renumbered.
   *
   * @param old one top-level class and all that are inside it, by their internal names
   */
  static SortedMap<String, byte[]> renumbered(Map<String, byte[]> old, Map<String, byte[]> now) {
    var remapper = new AnonymousClasses(old, now);
    if (remapper.names.entrySet().stream().allMatch(it -> it.getKey().equals(it.getValue()))) {
      return new TreeMap<>(old);
    }
    var renumbered = new TreeMap<String, byte[]>();
    old.forEach(
        (name, bytes) -> {
          var writer = new ClassWriter(0);
          new ClassReader(bytes).accept(new ClassRemapper(writer, remapper), 0);
          renumbered.put(remapper.map(name), writer.toByteArray());
        });
    return renumbered;
  }

  @Override
  public String map(String name) {
    Matcher parts = NUMBERED.matcher(name);
    if (!parts.matches()) {
      return name;
    }
    String anonymous = parts.group(1) + parts.group(2);
    return names.getOrDefault(anonymous, anonymous) + Objects.toString(parts.group(3), "");
  }

  /** Leaves out those inside another, which follow it. */
  private static List<ClassNode> anonymousIn(Map<String, byte[]> classes) {
    return classes.entrySet().stream()
        .filter(
            entry -> {
              Matcher parts = NUMBERED.matcher(entry.getKey());
              return parts.matches() && parts.group(3) == null;
            })
        .map(entry -> ClassTrees.read(entry.getValue()))
        .toList();
  }

  private static List<Object> kind(ClassNode type) {
    return List.of(
        type.name.replaceFirst("\\d+$", ""),
        String.valueOf(type.superName),
        type.interfaces,
        type.access & Opcodes.ACC_SYNTHETIC);
  }

  private static double likeness(ClassNode was, ClassNode is) {
    return SequenceMatch.likeness(tokens(was), tokens(is))
        + (Objects.equals(was.outerMethod, is.outerMethod) ? 1 : 0)
        + (Objects.equals(was.signature, is.signature) ? 1 : 0)
        + (was.name.equals(is.name) ? 0.001 : 0);
  }

  private static List<String> tokens(ClassNode type) {
    return type.methods.stream()
        .flatMap(method -> Instructions.of(method).stream())
        .map(node -> MethodCode.token(node).replace(type.name, ""))
        .toList();
  }
}
