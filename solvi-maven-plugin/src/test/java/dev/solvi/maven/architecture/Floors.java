package dev.solvi.maven.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.Set;

/** The engine's floors. A package that is not listed here is a feature. */
final class Floors extends ArchCondition<JavaClass> {
  private static final String PUBLIC = "";
  private static final Set<String> TOP = Set.of(PUBLIC, "worker");
  private static final Set<String> GROUND =
      Set.of(
          "model",
          "source",
          "subject",
          "run",
          "compare",
          "report",
          "protocol",
          "files",
          "page",
          "bytecode",
          "classloading",
          "coverage",
          "tracing",
          "mutants",
          "vary",
          "variant",
          "solver",
          "shaded");

  private final String root;

  private Floors(String root) {
    super("import only their own package and the ground floor, unless they are on the top floor");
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
          && !GROUND.contains(room(target))
          && !from.equals(room(target))) {
        events.add(SimpleConditionEvent.violated(dependency, dependency.getDescription()));
      }
    }
  }

  /** Returns the name that follows {@code internal}, which subpackages share. */
  private String room(JavaClass type) {
    String internal = root + ".internal.";
    return type.getName().startsWith(internal)
        ? type.getName().substring(internal.length()).replaceFirst("\\..*", "")
        : PUBLIC;
  }
}
