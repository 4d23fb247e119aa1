package dev.solvi.maven;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Fails a build in which no module compared a baseline, or none claimed some of its decisions. */
final class ReactorDiffCheck {
  private static final String COMPARED = "compared";
  private static final String NOTHING = "nothing";

  private final Gathering gathering;
  private final Log log;

  ReactorDiffCheck(Gathering gathering, Log log) {
    this.gathering = gathering;
    this.log = log;
  }

  /** Notes a module that is skipped or has no baseline. */
  void skipped(MavenProject module) throws MojoFailureException {
    judge(gathering.add(module, List.of()));
  }

  /**
   * The note is the baseline, the verdict, and a pair for each system: its name, and its count if
   * it is unclaimed.
   */
  void add(MavenProject module, @Nullable String baseline, GoalResult outcome)
      throws MojoFailureException {
    var note =
        new ArrayList<>(
            List.of(
                String.valueOf(baseline),
                outcome.verdict() == GoalResult.Verdict.NOTHING ? NOTHING : COMPARED));
    outcome.claimed().forEach(system -> Collections.addAll(note, system, ""));
    outcome
        .unclaimed()
        .forEach(
            share ->
                Collections.addAll(
                    note, share.system(), String.format(Locale.ROOT, "%,d", share.count())));
    judge(gathering.add(module, note));
  }

  private void judge(List<List<String>> notes) throws MojoFailureException {
    for (List<List<String>> ofOneBaseline :
        notes.stream()
            .filter(note -> !note.isEmpty())
            .collect(Collectors.groupingBy(note -> note.get(0)))
            .values()) {
      String problem = problem(ofOneBaseline);
      if (problem != null && gathering.isPartial()) {
        log.warn("In the part of the build that was selected, " + problem);
      } else if (problem != null) {
        throw new MojoFailureException(
            problem
                + ". Name the code in a case file, or with -Dsolvi.method or -Dsolvi.task; after a rename, add -Dsolvi.name");
      }
    }
  }

  private static @Nullable String problem(List<List<String>> notes) {
    var counts = new TreeMap<String, String>();
    for (List<String> note : notes) {
      for (int i = 2; i < note.size(); i += 2) {
        counts.merge(note.get(i), note.get(i + 1), (one, other) -> one.isEmpty() ? one : other);
      }
    }
    String unclaimed =
        counts.entrySet().stream()
            .filter(system -> !system.getValue().isEmpty())
            .limit(10)
            .map(system -> system.getValue() + " of " + system.getKey().replaceAll("\\p{Cc}", "?"))
            .collect(joining(", "));
    if (!unclaimed.isEmpty()) {
      return "the baseline has decisions that no module claims: " + unclaimed;
    }
    return notes.stream().allMatch(note -> note.get(1).equals(NOTHING))
        ? "nothing was compared, as no module has a subject for the baseline"
        : null;
  }
}
