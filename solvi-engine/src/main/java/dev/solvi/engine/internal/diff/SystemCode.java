package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.internal.bytecode.FingerprintScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.objectweb.asm.Type;

/** Finds the folders and jars whose constants a system's conditions may name. */
final class SystemCode {
  private SystemCode() {}

  /**
   * Takes the module's main code, its siblings with the same root package, and the earlier build.
   */
  static WhereSurvey.Code of(DiffSetup setup, DiffSubject subject) {
    List<Class<?>> entries =
        subject.code().capability(JavaCode.class).stream()
            .flatMap(code -> code.entryMethods().stream())
            .<Class<?>>map(method -> method.getDeclaringClass())
            .toList();
    String root =
        entries.stream()
            .map(FingerprintScope::rootPackage)
            .min(Comparator.naturalOrder())
            .orElse("")
            .replace('.', '/');
    List<Path> own = setup.context().layout().classes();
    var places = new ArrayList<>(List.of(own.get(own.size() - 1)));
    if (!root.isEmpty()) {
      setup
          .context()
          .loader()
          .resources(root)
          .flatMap(url -> BuildPlace.of(url, root).stream())
          .filter(place -> place.isBuilt() && own.stream().noneMatch(place::isAt))
          .forEach(place -> places.add(place.path()));
    }
    return new WhereSurvey.Code(
        places,
        setup.request().against().classes(),
        entries.stream().map(Type::getInternalName).collect(toSet()),
        root.isEmpty() ? "" : root + "/",
        setup.vocabularies().of(subject.schema()),
        subject.schema().externalFacts().keySet());
  }
}
