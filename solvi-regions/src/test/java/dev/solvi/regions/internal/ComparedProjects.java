package dev.solvi.regions.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.List;

/**
 * What a comparison of two projects left.
 *
 * @param notices the lines that were printed while it went on
 */
record ComparedProjects(GoalResult result, JsonNode report, List<String> notices) {

  static ComparedProjects of(TestProject earlier, TestProject current) throws IOException {
    return of(earlier, current, "com.acme.Desk#decide");
  }

  static ComparedProjects of(TestProject earlier, TestProject current, String subject)
      throws IOException {
    var work = new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes)));
    try (URLClassLoader loader = current.loader()) {
      SolverBackend.Task task = current.task(subject, work, loader);
      return new ComparedProjects(
          SolverBackend.find().run(task),
          new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile()),
          new ForkFolder(task.context().scratch()).notices());
    }
  }

  String verdict() {
    return report.get("verdict").asText();
  }

  String console() {
    return result.lines().stream().map(line -> line.text()).collect(joining("\n"));
  }
}
