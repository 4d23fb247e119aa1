package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.compare.PathAdvice;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The entries of {@code solvi.renamed}, and which of them have renamed anything. Thread-safe. */
final class Renames {
  record Rename(String from, String to) {
    /** Renames a class by its full name, its simple name, or the package or class around it. */
    String inClassName(String name) {
      String dotted = name.replace('$', '.');
      String old = from.replace('$', '.');
      if (dotted.equals(old) || dotted.startsWith(old + ".")) {
        return to + name.substring(from.length());
      }
      return dotted.endsWith("." + old)
          ? name.substring(0, name.length() - from.length()) + to
          : name;
    }

    /** Renames a system as a whole, its class or its method. */
    String inSystem(String system) {
      if (system.equals(from) || !system.contains("#")) {
        return inClassName(system);
      }
      String owner = system.substring(0, system.indexOf('#'));
      return inClassName(owner) + "#" + (methodOf(system).equals(from) ? to : methodOf(system));
    }
  }

  /** Each as written, and for a method also one for the question that is named after it. */
  private final Map<Rename, Rename> written = new LinkedHashMap<>();

  private final Set<Rename> used = ConcurrentHashMap.newKeySet();

  Renames(List<String> entries) {
    for (String entry : entries) {
      String[] parts = entry.split("=", -1);
      if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
        throw new GoalException("solvi.renamed has \"" + entry + "\"; write old=new");
      }
      var rename = new Rename(parts[0].strip(), parts[1].strip());
      written.put(rename, rename);
      if (rename.to.contains("#")) {
        written.put(new Rename(methodOf(rename.from), methodOf(rename.to)), rename);
      }
    }
  }

  private static String methodOf(String system) {
    return system.substring(system.indexOf('#') + 1);
  }

  Set<Rename> all() {
    return written.keySet();
  }

  boolean isEmpty() {
    return written.isEmpty();
  }

  /** Finds the subject of a recorded system, whose name, class or method may have been renamed. */
  <T> Optional<T> subjectOf(String system, Function<String, Optional<T>> subjects) {
    Optional<T> subject = subjects.apply(system);
    String name = system;
    for (Rename rename : all()) {
      String today = subject.isPresent() ? name : rename.inSystem(name);
      if (!today.equals(name)) {
        name = today;
        subject = subjects.apply(today);
        subject.ifPresent(
            found ->
                all().stream()
                    .filter(each -> !each.inSystem(system).equals(system))
                    .forEach(this::use));
      }
    }
    return subject;
  }

  /** Returns the name that a subject had before all renames that fit it. */
  String earlierName(String reference) {
    String name = reference;
    for (Rename rename : all()) {
      name = new Rename(rename.to, rename.from).inSystem(name);
    }
    return name;
  }

  /** Returns types by name with their old names too. */
  Map<String, JavaType> withOldNames(Map<String, JavaType> types) {
    var all = new LinkedHashMap<>(types);
    for (Rename rename : all()) {
      String today = Names.match(rename.to, types.keySet());
      if (today != null) {
        all.putIfAbsent(rename.from, types.get(today));
      }
    }
    return all;
  }

  void use(Rename rename) {
    used.add(written.getOrDefault(rename, rename));
  }

  boolean allAreUsed() {
    return used.containsAll(written.values());
  }

  /** Returns the entries that have renamed nothing. */
  List<UnmatchedName> unmatched(PathAdvice known) {
    return written.values().stream()
        .distinct()
        .filter(rename -> !used.contains(rename))
        .map(
            rename ->
                new UnmatchedName(
                    "renamed",
                    rename.from + "=" + rename.to,
                    "and no decision has %s where the code has %s instead%s"
                        .formatted(
                            rename.from,
                            rename.to,
                            known.hasName(rename.to)
                                ? "; correct or remove it"
                                : known.about(rename.to))))
        .toList();
  }
}
