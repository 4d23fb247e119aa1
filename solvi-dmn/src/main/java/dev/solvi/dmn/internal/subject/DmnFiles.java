package dev.solvi.dmn.internal.subject;

import static java.util.Objects.requireNonNull;

import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.xml.BadXmlException;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.subject.ProjectClasses;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds a model on the class path, and the models that it imports. */
final class DmnFiles {
  private final ClassLoader loader;
  private final Set<String> known;

  DmnFiles(ProjectClasses project) {
    this.loader = project.loader();
    this.known = RuleFiles.namesIn(project.folders());
  }

  /**
   * Takes a model's path, or the end of it if only one of the module's has that.
   *
   * @throws SubjectException if a model is missing or damaged
   */
  DmnGraph load(String reference) {
    var models =
        new ArrayList<>(
            List.of(read(pathOf(reference.strip().replaceFirst("^(classpath:)?/?", "")))));
    for (int i = 0; i < models.size(); i++) {
      for (XmlElement wanted : models.get(i).imports()) {
        if (models.stream()
            .noneMatch(model -> model.namespace().equals(wanted.attribute("namespace")))) {
          models.add(imported(models.get(i), wanted));
        }
      }
    }
    return new DmnGraph(models);
  }

  private String pathOf(String name) {
    if (loader.getResource(name) != null && !name.isEmpty()) {
      return name;
    }
    List<String> alike =
        known.stream()
            .filter(path -> path.endsWith("/" + name) || name.endsWith("/resources/" + path))
            .toList();
    if (alike.size() == 1) {
      return alike.get(0);
    }
    throw new SubjectException(
        alike.isEmpty()
            ? "there is no model "
                + name
                + " on the test class path"
                + (known.isEmpty() ? "; put it in src/main/resources" : Names.advice(name, known))
            : name + " could be " + Names.list(alike) + "; name it with its folder");
  }

  /** An import names a namespace. Its location is only a hint, and most files have none. */
  private DmnModel imported(DmnModel model, XmlElement wanted) {
    String folder = model.file().substring(0, model.file().lastIndexOf('/') + 1);
    String location = wanted.attribute("locationURI");
    var candidates = new LinkedHashSet<String>();
    if (location.matches("[\\w ./-]+")) {
      candidates.add(Path.of(folder + location).normalize().toString().replace('\\', '/'));
    }
    known.stream().filter(path -> path.startsWith(folder)).forEach(candidates::add);
    candidates.addAll(known);
    candidates.addAll(beside(model));
    SubjectException damaged = null;
    for (String path : candidates) {
      try {
        DmnModel other = loader.getResource(path) == null ? null : read(path);
        if (other != null && other.namespace().equals(wanted.attribute("namespace"))) {
          return other;
        }
      } catch (SubjectException e) {
        damaged = e;
      }
    }
    throw new SubjectException(
        "%s:%s imports the namespace %s, which no model on the test class path has%s"
            .formatted(
                model.file(),
                wanted.line(),
                wanted.attribute("namespace"),
                damaged == null ? "" : "; " + damaged.getMessage()));
  }

  /** Returns the models of the same folder or jar, which may be a library or an earlier build. */
  private List<String> beside(DmnModel model) {
    var names = new ArrayList<String>();
    BuildPlace place =
        BuildPlace.of(requireNonNull(loader.getResource(model.file())), model.file()).orElse(null);
    try {
      if (place != null) {
        place.forEach((name, content) -> names.add(name));
      }
    } catch (IOException e) {
      throw new SubjectException("cannot read " + place + ": " + e.getMessage(), e);
    }
    return names.stream().filter(DmnModel::isNamedAsOne).toList();
  }

  private DmnModel read(String path) {
    try (InputStream in = requireNonNull(loader.getResourceAsStream(path))) {
      return new DmnModel(path, in.readAllBytes());
    } catch (BadXmlException e) {
      throw new SubjectException(path + ":" + e.line() + ": " + e.getMessage());
    } catch (IOException e) {
      throw new SubjectException("cannot read " + path + ": " + e.getMessage(), e);
    }
  }
}
