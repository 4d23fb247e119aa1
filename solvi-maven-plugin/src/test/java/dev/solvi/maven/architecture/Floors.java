package dev.solvi.maven.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.List;
import java.util.Set;

/**
 * The engine's layers. A package may import only those of lower layers. One that is not listed is a
 * feature: it stands above all that are, so no feature imports another. The worker and the public
 * API compose the features.
 */
final class Floors extends ArchCondition<JavaClass> {
  private static final String PUBLIC = "";
  private static final Set<String> TOP = Set.of(PUBLIC, "worker");
  private static final List<Set<String>> LAYERS =
      List.of(
          Set.of("shaded", "rules"),
          Set.of("model", "files", "bytecode"),
          Set.of("running"),
          Set.of("time"),
          Set.of("protocol", "page", "classloading"),
          Set.of("agent"),
          Set.of("calls", "live"),
          Set.of("subject", "coverage"),
          Set.of("run", "compare", "vary", "mutants"),
          Set.of("source", "report"),
          Set.of("variant", "solver", "edits"));

  private final String root;

  private Floors(String root) {
    super("import only their own package and those of lower layers");
    this.root = root;
  }

  static ArchRule of(String root) {
    return classes().that().resideInAPackage(root + "..").should(new Floors(root));
  }

  @Override
  public void check(JavaClass origin, ConditionEvents events) {
    String from = room(origin);
    for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
      JavaClass target = dependency.getTargetClass().getBaseComponentType();
      if (target.getName().startsWith(root + ".")
          && !TOP.contains(from)
          && layer(room(target)) >= layer(from)
          && !from.equals(room(target))) {
        events.add(SimpleConditionEvent.violated(dependency, dependency.getDescription()));
      }
    }
  }

  private static int layer(String room) {
    return (int) LAYERS.stream().takeWhile(layer -> !layer.contains(room)).count();
  }

  /** Returns the name that follows {@code internal}, which subpackages share. */
  private String room(JavaClass type) {
    String internal = root + ".internal.";
    return type.getName().startsWith(internal)
        ? type.getName().substring(internal.length()).replaceFirst("\\..*", "")
        : PUBLIC;
  }
}
