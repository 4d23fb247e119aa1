package dev.solvi.engine.internal.subject.method;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.ClassifierModel;
import dev.solvi.engine.internal.subject.ClassifierSpec;
import dev.solvi.engine.internal.subject.Probabilities;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.VectorDomain;
import dev.solvi.engine.internal.subject.VectorMethod;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.TypedText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A classifier as a subject. Its one question is the label; the probabilities are its whole result,
 * under the name of their method.
 */
public final class ClassifierSubject implements Subject, ClassifierModel {

  private final ClassifierSpec spec;
  private final VectorMethod probabilities;
  private final @Nullable VectorMethod hidden;
  private final @Nullable VectorMethod gradient;

  ClassifierSubject(
      ClassifierSpec spec,
      VectorMethod probabilities,
      @Nullable VectorMethod hidden,
      @Nullable VectorMethod gradient) {
    this.spec = spec;
    this.probabilities = probabilities;
    this.hidden = hidden;
    this.gradient = gradient;
  }

  @Override
  public VectorDomain domain() {
    return spec.domain();
  }

  @Override
  public VectorMethod probabilities() {
    return probabilities;
  }

  @Override
  public Optional<VectorMethod> hidden() {
    return Optional.ofNullable(hidden);
  }

  @Override
  public Optional<VectorMethod> gradient() {
    return Optional.ofNullable(gradient);
  }

  @Override
  public JsonNode label(int index) {
    List<String> labels = spec.labels();
    if (labels.isEmpty()) {
      return IntNode.valueOf(index);
    }
    String name = labels.get(index);
    return new TypedText(name, name, written -> name.equals(Names.match(written, labels)));
  }

  @Override
  public Outcome decide(Query query) {
    for (String question : query.questions()) {
      if (Names.match(question, List.of(LABEL)) == null) {
        throw new SubjectException("\"" + question + "\" is no question; known: " + LABEL);
      }
    }
    try {
      domain().check(probabilities.vector(), probabilities.vectorIn(query.state()));
    } catch (IllegalArgumentException e) {
      return new Outcome.Refused(new BindException(String.valueOf(e.getMessage())));
    }
    Outcome reply = probabilities.subject().decide(query.asking(List.of()));
    return reply.isAnswered()
        ? new Outcome.Answered(
            Map.of(LABEL, AnswerValue.of(label(probabilitiesIn(reply).label()))),
            reply.whole(),
            null)
        : reply;
  }

  @Override
  public Probabilities probabilitiesIn(Outcome reply) {
    Probabilities result;
    try {
      result = Probabilities.of(probabilities.resultOf(reply));
    } catch (IllegalArgumentException e) {
      throw new SubjectException(String.valueOf(e.getMessage()));
    }
    if (!spec.labels().isEmpty() && spec.labels().size() != result.classes()) {
      throw new SubjectException(
          "the model has "
              + result.classes()
              + " classes, and \"labels\" names "
              + spec.labels().size());
    }
    return result;
  }

  @Override
  public SubjectSchema describe() {
    SubjectSchema method = probabilities.subject().describe();
    return new SubjectSchema() {
      @Override
      public Map<String, JavaType> inputs() {
        return method.inputs();
      }

      @Override
      public Map<String, JavaType> questions() {
        return Map.of(LABEL, Types.of(spec.labels().isEmpty() ? int.class : String.class));
      }

      @Override
      public Set<String> literals() {
        return Set.copyOf(spec.labels());
      }

      @Override
      public boolean readsClock() {
        return method.readsClock();
      }
    };
  }
}
