package dev.solvi.engine.internal.diff.where;

import dev.solvi.engine.internal.classloading.BuildPlace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds the classes that a system may run: those in which it starts, all that they name, and the
 * subtypes of those. So does any that only the earlier build has, as it may have been renamed.
 */
final class RelatedClasses {
  /** The classes to which each class leads. */
  private final Map<String, Set<String>> leads = new HashMap<>();

  private final String packages;

  private RelatedClasses(String packages) {
    this.packages = packages;
  }

  /**
   * Returns their names, such as {@code com/acme/Loans}; all if it is not known where it starts.
   */
  static Set<String> of(WhereSurvey.Code code) throws IOException {
    var graph = new RelatedClasses(code.packages());
    Set<String> today = graph.read(code.places());
    Set<String> all = graph.read(code.earlier());
    var pending = new ArrayDeque<>(code.entries());
    all.stream().filter(name -> !today.contains(name)).forEach(pending::add);
    all.addAll(today);
    if (code.entries().stream().noneMatch(today::contains)) {
      return all;
    }
    var related = new HashSet<String>();
    while (!pending.isEmpty()) {
      String name = pending.remove();
      if (all.contains(name) && related.add(name)) {
        pending.addAll(graph.leadsOf(name));
      }
    }
    return related;
  }

  private Set<String> read(List<Path> places) throws IOException {
    var names = new HashSet<String>();
    for (Path place : places) {
      new BuildPlace(place)
          .forEach(
              (file, content) -> {
                if (file.endsWith(".class") && file.startsWith(packages)) {
                  add(content.read(), names);
                }
              });
    }
    return names;
  }

  private void add(byte[] bytes, Set<String> names) {
    try {
      var type = new ClassReader(bytes);
      Set<String> named = leadsOf(type.getClassName());
      var noting =
          new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
              if (name.startsWith(packages)) {
                named.add(name);
              }
              return name;
            }
          };
      type.accept(new ClassRemapper(new ClassNode(), noting), ClassReader.SKIP_FRAMES);
      leadsOf(type.getSuperName()).add(type.getClassName());
      List.of(type.getInterfaces()).forEach(parent -> leadsOf(parent).add(type.getClassName()));
      names.add(type.getClassName());
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      // No decision can have run it.
    }
  }

  private Set<String> leadsOf(String name) {
    return leads.computeIfAbsent(name, unused -> new HashSet<>());
  }
}
