package dev.solvi.engine.internal.solver;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.files.ReviewedCaseMarks;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the subjects that the solver is to study, with their cases. */
public final class SolverSubjects {
  private SolverSubjects() {}

  /** Returns the named subject, or else those of all case files, or else the module's catalogs. */
  public static List<SolverBackend.SubjectCases> of(
      ModuleLayout layout, ClassLoader loader, SubjectSelection target) {
    var loaded = new SubjectLoader(loader, layout);
    Map<SubjectSpec, List<SolverBackend.CaseInput>> cases =
        cases(layout, loaded, target.caseFiles(), target.subject());
    SubjectName named = target.subject();
    // Beside Java code they are left out. Alone they stay, for the solver to say why it cannot.
    if (cases.keySet().stream().anyMatch(spec -> loaded.namesAClass(spec.name()))) {
      cases.keySet().removeIf(spec -> !loaded.namesAClass(spec.name()));
    }
    if (named != null) {
      // Its case files may know how to set it up.
      cases.keySet().removeIf(spec -> !isTheSame(spec.name(), named, loaded));
      SubjectSpec like =
          cases.keySet().stream().findFirst().orElse(new SubjectSpec(named, null, null));
      var spec =
          new SubjectSpec(
              named,
              target.instance() != null ? target.instance() : like.instance(),
              target.mapper() != null ? target.mapper() : like.mapper());
      return List.of(
          new SolverBackend.SubjectCases(
              spec, cases.values().stream().flatMap(List::stream).toList()));
    }
    if (cases.isEmpty()) {
      loaded.declared().forEach(name -> cases.put(new SubjectSpec(name, null, null), List.of()));
    }
    return cases.entrySet().stream()
        .map(each -> new SolverBackend.SubjectCases(each.getKey(), each.getValue()))
        .toList();
  }

  private static boolean isTheSame(SubjectName one, SubjectName other, SubjectLoader loaded) {
    if (!loaded.namesAClass(other)) {
      return one.equals(other);
    }
    Function<SubjectName, String> member =
        name -> name.reference().replaceAll("^[^#]*|\\s|\\(.*", "");
    Class<?> wanted = loaded.classOf(other);
    return one.kind().equals(other.kind())
        && member.apply(one).equals(member.apply(other))
        && SubjectName.binaryNames(one.className()).contains(wanted.getName());
  }

  /**
   * Leaves out classifiers and services, whose code is not to be read, and the inputs of a review's
   * cases, which are production's.
   */
  public static Map<SubjectSpec, List<SolverBackend.CaseInput>> cases(
      ModuleLayout layout,
      SubjectLoader loaded,
      List<Path> files,
      @Nullable SubjectName otherwise) {
    var cases = new LinkedHashMap<SubjectSpec, List<SolverBackend.CaseInput>>();
    for (Path file : files) {
      try {
        CaseFileHeader header = CaseFileScanner.of(file).orElse(null);
        if (header != null && header.model() == null && header.service() == null) {
          CaseFileWithSubject suite =
              CaseFileWithSubject.of(file, header, layout, loaded, otherwise);
          List<SolverBackend.CaseInput> known =
              cases.computeIfAbsent(suite.spec(), unused -> new ArrayList<>());
          boolean reviewed = ReviewedCaseMarks.isOnFile(file);
          suite.forEach(
              each -> {
                if (each.flaws().isEmpty()
                    && !reviewed
                    && !ReviewedCaseMarks.isOnCase(each.name())) {
                  known.add(new SolverBackend.CaseInput(file, each.name(), each.query()));
                }
              });
        }
      } catch (CaseFileException e) {
        throw new SubjectException(layout.onConsole(file) + ": " + e.getMessage());
      }
    }
    return cases;
  }
}
