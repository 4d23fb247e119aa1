package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.internal.bytecode.FingerprintScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the folders and jars whose constants a system's conditions may name. */
final class SystemCode {
  private SystemCode() {}

  /**
   * Takes the module's main code, its siblings with the same root package, and the earlier build.
   */
  static WhereSurvey.Code of(DiffSetup setup, DiffSubject subject) {
    String root =
        subject.code().capability(JavaCode.class).stream()
            .flatMap(code -> code.entryMethods().stream())
            .map(method -> FingerprintScope.rootPackage(method.getDeclaringClass()))
            .min(Comparator.naturalOrder())
            .orElse("")
            .replace('.', '/');
    List<Path> own = setup.context().layout().classes();
    var places = new ArrayList<>(setup.request().against().classes());
    places.add(own.get(own.size() - 1));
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
        root.isEmpty() ? "" : root + "/",
        setup.vocabularies().of(subject.schema()),
        subject.schema().externalFacts().keySet());
  }
}
