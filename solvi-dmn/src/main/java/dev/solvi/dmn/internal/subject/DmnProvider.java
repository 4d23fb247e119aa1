package dev.solvi.dmn.internal.subject;

import dev.solvi.dmn.internal.engine.DmnEvaluator;
import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.List;

/** Provides the subjects that {@code "dmn"} names. */
public final class DmnProvider implements SubjectProvider {
  @Override
  public SubjectName.Kind kind() {
    return SubjectName.Kind.DMN;
  }

  @Override
  public boolean namesAClass() {
    return false;
  }

  @Override
  public Subject create(SubjectSpec spec, SubjectContext context) {
    if (spec.instance() != null || spec.mapper() != null) {
      throw SubjectException.about(
          spec.instance() != null ? "instance" : "mapper",
          "a DMN model takes no \"instance\" and no \"mapper\"; to run it through your own code, name that \"method\"");
    }
    DmnGraph graph = new DmnFiles(context.classes()).load(spec.name().reference());
    // Case files may name one model in several ways, and compiling it takes time.
    return (Subject)
        context.once(
            List.of(kind(), graph.main().file()),
            () -> new DmnSubject(graph, DmnEvaluator.of(graph, context.classes().loader())));
  }
}
