package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.TypedText;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A classifier as a subject. Its one question is the label; the probabilities are its whole result,
 * under the name of their method.
 */
public final class ClassifierSubject implements Subject {
  public static final String LABEL = "label";

  private final ClassifierSpec spec;
  private final VectorMethod probabilities;
  private final @Nullable VectorMethod hidden;
  private final @Nullable VectorMethod gradient;

  public ClassifierSubject(
      ClassifierSpec spec,
      VectorMethod probabilities,
      @Nullable VectorMethod hidden,
      @Nullable VectorMethod gradient) {
    this.spec = spec;
    this.probabilities = probabilities;
    this.hidden = hidden;
    this.gradient = gradient;
  }

  public VectorDomain domain() {
    return spec.domain();
  }

  public VectorMethod probabilities() {
    return probabilities;
  }

  public Optional<VectorMethod> hidden() {
    return Optional.ofNullable(hidden);
  }

  public Optional<VectorMethod> gradient() {
    return Optional.ofNullable(gradient);
  }

  /** Returns a class as an answer: its name, which a case may spell loosely, or else its number. */
  public JsonNode label(int index) {
    List<String> labels = spec.labels();
    if (labels.isEmpty()) {
      return IntNode.valueOf(index);
    }
    String name = labels.get(index);
    return new TypedText(name, name, written -> name.equals(Names.match(written, labels)));
  }

  @Override
  public Outcome ask(Query query) {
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
    Outcome reply =
        probabilities
            .subject()
            .ask(new Query(query.state(), List.of(), query.clock(), query.given()));
    if (!(reply instanceof Outcome.Answered answered)) {
      return reply;
    }
    return new Outcome.Answered(
        Map.of(LABEL, Outcome.Ruling.of(label(probabilitiesIn(answered).label()))),
        answered.whole(),
        Set.of(),
        List.of(),
        null,
        List::of);
  }

  /** Returns the probabilities behind an answer. */
  public Probabilities probabilitiesIn(Outcome.Answered reply) {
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

  public SubjectSchema sketch() {
    SubjectSchema method = probabilities.sketch();
    return new SubjectSchema(
        method.label(),
        method.inputs(),
        Map.of(),
        Map.of(LABEL, Types.of(spec.labels().isEmpty() ? int.class : String.class)),
        false,
        method.readsClock(),
        method.needsInstance());
  }

  @Override
  public Optional<DecisionSystem> system() {
    return Optional.empty();
  }

  @Override
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    return probabilities.subject().at(now, work);
  }

  @Override
  public InputType inputs(Query query) {
    return probabilities.subject().inputs(query);
  }

  @Override
  public Set<String> literals() {
    return Set.copyOf(spec.labels());
  }

  @Override
  public List<String> nearMisses(JsonNode state) {
    return probabilities.subject().nearMisses(state);
  }

  @Override
  public boolean abstainsByName(String question) {
    return false;
  }

  @Override
  public List<String> warnings() {
    return List.of();
  }
}
