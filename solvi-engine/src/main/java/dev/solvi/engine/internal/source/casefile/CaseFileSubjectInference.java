package dev.solvi.engine.internal.source.casefile;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.internal.json.Names;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the subject of a file that names none. */
final class CaseFileSubjectInference {
  private CaseFileSubjectInference() {}

  /**
   * Takes the catalog beside the file, else the configured subject, else the module's only catalog.
   */
  static SubjectName infer(
      Path file, ModuleLayout layout, List<SubjectName> declared, @Nullable SubjectName configured)
      throws CaseFileException {
    List<SubjectName> catalogs =
        declared.stream().filter(name -> !name.kind().equals(SubjectName.Kind.METHOD)).toList();
    String prefix =
        layout
            .packageOf(file)
            .map(names -> names.stream().map(name -> name + ".").collect(joining()))
            .orElse(null);
    List<SubjectName> beside =
        catalogs.stream()
            .filter(
                name ->
                    prefix != null
                        && name.reference().startsWith(prefix)
                        && name.reference().indexOf('.', prefix.length()) < 0)
            .toList();
    String stem = Names.key(file.getFileName().toString().replaceFirst("\\..*", ""));
    List<SubjectName> named =
        beside.stream()
            .filter(name -> Names.key(name.reference().replaceFirst(".*[.$]", "")).equals(stem))
            .toList();
    if (named.size() == 1 || beside.size() == 1) {
      return (named.size() == 1 ? named : beside).get(0);
    }
    if (configured != null) {
      return configured;
    }
    if (catalogs.size() == 1) {
      return catalogs.get(0);
    }
    CaseFormat format = CaseFileScanner.formatOf(file);
    throw new CaseFileException(
        1,
        catalogs.isEmpty()
            ? "the file names no subject; "
                + format.howToName(file, "method", "com.acme.Class#method")
            : "the file names no subject, and it could be "
                + Names.list(
                    (beside.isEmpty() ? catalogs : beside)
                        .stream().map(SubjectName::reference).toList())
                + "; "
                + format.howToName(file, "task", "...")
                + ", or name the file after the class");
  }
}
