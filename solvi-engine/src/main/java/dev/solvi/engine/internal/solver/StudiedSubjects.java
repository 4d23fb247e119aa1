package dev.solvi.engine.internal.solver;

import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.Header;
import dev.solvi.engine.internal.casefile.Suite;
import dev.solvi.engine.internal.casefile.Survey;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.Target;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the subjects that the solver is to study, with their cases. */
public final class StudiedSubjects {
  private StudiedSubjects() {}

  /** Returns the named subject, or else those of all case files, or else the module's catalogs. */
  public static List<Analyst.Studied> of(Layout layout, ClassLoader loader, Target target) {
    var loaded = new Subjects(loader, layout);
    Map<SubjectSpec, List<Analyst.Known>> cases =
        cases(layout, loaded, target.caseFiles(), target.subject());
    SubjectName named = target.subject();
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
          new Analyst.Studied(spec, cases.values().stream().flatMap(List::stream).toList()));
    }
    if (cases.isEmpty()) {
      loaded
          .catalogs()
          .forEach(
              catalog ->
                  cases.put(
                      new SubjectSpec(new SubjectName(SubjectName.Kind.TASK, catalog), null, null),
                      List.of()));
    }
    return cases.entrySet().stream()
        .map(each -> new Analyst.Studied(each.getKey(), each.getValue()))
        .toList();
  }

  private static boolean isTheSame(SubjectName one, SubjectName other, Subjects loaded) {
    Function<SubjectName, String> member =
        name -> name.reference().replaceAll("^[^#]*|\\s|\\(.*", "");
    Class<?> wanted = loaded.classOf(other);
    return one.kind() == other.kind()
        && member.apply(one).equals(member.apply(other))
        && SubjectName.binaryNames(one.className()).contains(wanted.getName());
  }

  /** Leaves out classifiers and services, whose code is not to be read. */
  public static Map<SubjectSpec, List<Analyst.Known>> cases(
      Layout layout, Subjects loaded, List<Path> files, @Nullable SubjectName otherwise) {
    var cases = new LinkedHashMap<SubjectSpec, List<Analyst.Known>>();
    for (Path file : files) {
      try {
        Header header = Survey.of(file).orElse(null);
        if (header != null && header.model() == null && header.service() == null) {
          Suite suite = Suite.of(file, header, layout, loaded, otherwise);
          List<Analyst.Known> known =
              cases.computeIfAbsent(suite.spec(), unused -> new ArrayList<>());
          suite.forEach(
              each -> {
                if (each.flaws().isEmpty()) {
                  known.add(new Analyst.Known(file, each.name(), each.query()));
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
