package dev.solvi.engine.internal.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds classes by their internal names, and members where they are declared. Each class is read
 * once, so its tree must not be changed. Thread-safe.
 */
public final class ClassLookup {
  private final Function<String, Optional<byte[]>> files;
  private final Map<String, Optional<ClassNode>> trees = new ConcurrentHashMap<>();

  /** Takes what gives the content of a class's file, for those that are to be seen. */
  public ClassLookup(Function<String, Optional<byte[]>> files) {
    this.files = files;
  }

  public Optional<ClassNode> tree(String name) {
    return trees.computeIfAbsent(name, unused -> files.apply(name).map(ClassTrees::read));
  }

  /** Returns a class and its supertypes, as far as the classes that are seen name them. */
  public List<String> withSupertypes(String name) {
    var names = new ArrayList<>(List.of(name));
    tree(name).map(type -> type.superName).map(this::withSupertypes).ifPresent(names::addAll);
    tree(name).ifPresent(type -> type.interfaces.forEach(it -> names.addAll(withSupertypes(it))));
    return names;
  }

  /** Returns the classes from which a member's owner may have it, the nearest first. */
  public List<ClassNode> possibleDeclarers(ClassMember member) {
    return withSupertypes(member.owner()).stream().flatMap(name -> tree(name).stream()).toList();
  }

  /** Returns the class that declares a field, which an instruction may name by a subclass. */
  public Optional<ClassNode> declarerOfField(ClassMember field) {
    return possibleDeclarers(field).stream()
        .filter(type -> type.fields.stream().anyMatch(it -> it.name.equals(field.name())))
        .findFirst();
  }
}
