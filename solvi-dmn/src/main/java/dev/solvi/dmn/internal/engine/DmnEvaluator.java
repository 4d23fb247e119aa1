package dev.solvi.dmn.internal.engine;

import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.engine.internal.subject.SubjectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model that an engine has compiled. Thread-safe. */
public interface DmnEvaluator {
  /** What one evaluation gave. */
  final class Evaluation {
    /** The engine's own values, by decision. */
    public final Map<DmnNode, @Nullable Object> values = new HashMap<>();

    public final List<DmnTable.Row> matched = new ArrayList<>();
  }

  /**
   * Evaluates some decisions of the main model, or one decision service.
   *
   * @throws DmnEvaluationException if the engine reports an error
   */
  Evaluation evaluate(List<DmnNode> asked, Map<String, @Nullable Object> inputs);

  /**
   * Whether expressions read any variable that they are given, and a decision's results by the
   * names of its outputs. Else they read the inputs and the decisions that the model declares.
   */
  boolean readsVariables();

  /** Whether the engine has a decision at all. */
  default boolean runs(DmnNode decision) {
    return true;
  }

  /**
   * Compiles a model on the project's engine. If it has several, the model's editor tells which.
   *
   * @throws SubjectException if there is no engine, or it refuses the model
   */
  static DmnEvaluator of(DmnGraph graph, ClassLoader project) {
    List<String> forks =
        Stream.of("camunda", "operaton", "cibseven")
            .filter(name -> has(project, "org/" + name + "/bpm/dmn/engine/DmnEngine"))
            .toList();
    String marks = String.join(" ", graph.main().root().attributes().values());
    Optional<String> meant =
        Stream.of("operaton", "cibseven", "camunda")
            .filter(name -> forks.contains(name) && marks.contains(name + ".org"))
            .findFirst();
    if (has(project, "org/kie/dmn/core/internal/utils/DMNRuntimeBuilder")
        && meant.isEmpty()
        && (forks.isEmpty() || !marks.contains("camunda.org"))) {
      return KieEvaluator.of(graph, project);
    } else if (forks.isEmpty()) {
      throw new SubjectException(
          "the test class path has no DMN engine; add the one that production uses, such as org.kie:kie-dmn-core");
    }
    return new CamundaEvaluator(graph, new CamundaApi(project, meant.orElse(forks.get(0))));
  }

  private static boolean has(ClassLoader project, String type) {
    return project.getResource(type + ".class") != null;
  }
}
