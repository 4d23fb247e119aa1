package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.internal.bind.MisspeltBeanKeys;
import dev.solvi.internal.json.ValuePath;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a subject takes and gives, known without asking it. The defaults say "not known". */
public interface SubjectSchema {
  /** For a subject of which nothing is known but what it answers. */
  SubjectSchema UNKNOWN = new SubjectSchema() {};

  default Map<String, JavaType> inputs() {
    return Map.of();
  }

  /** Returns a method's parameters. They are its inputs, unless a lone one's properties are. */
  default Map<String, JavaType> parameters() {
    return Map.of();
  }

  /** Returns the values that it gets from outside, which an example has to supply. */
  default Map<String, JavaType> externalFacts() {
    return Map.of();
  }

  /** Returns the objects that it calls on, and for which a build has stand-ins. */
  default Collaborators collaborators() {
    return Collaborators.NONE;
  }

  /** Returns what the answers are called as a whole, as by a method's name. */
  default @Nullable String resultName() {
    return null;
  }

  default Map<String, JavaType> questions() {
    return Map.of();
  }

  /** Returns the answers that a question is declared to have; none if it has no fixed ones. */
  default List<String> options(String question) {
    return List.of();
  }

  /** Returns the texts that stand in the subject's code, and so are nobody's data. */
  default Set<String> literals() {
    return Set.of();
  }

  /** Returns the classes that its code creates, of which its declared types may say nothing. */
  default List<Class<?>> createdClasses() {
    return List.of();
  }

  /** Returns the answers to a question that stand in the code: its options, or else any literal. */
  default Collection<String> knownAnswers(String question) {
    return options(question).isEmpty() ? literals() : options(question);
  }

  /** Returns what a state is read as, with the external facts among its inputs. */
  default InputType typeOf(JsonNode state) {
    var named = new LinkedHashMap<String, InputType>();
    Stream.of(inputs(), externalFacts())
        .forEach(
            types -> types.forEach((name, type) -> named.put(name, InputType.of(type, false))));
    return InputType.of(named);
  }

  /** Describes the keys of a state that look like misspellings of missing inputs. */
  default List<String> nearMisses(JsonNode state) {
    return MisspeltBeanKeys.in(inputs(), state);
  }

  /** Whether the user's mapper reads its inputs, which then decides how a time is spelt. */
  default boolean hasItsOwnMapper() {
    return false;
  }

  /** Returns the inputs that it reads, if it has no Java code to tell by. */
  default List<ValuePath> reads() {
    return List.of();
  }

  default boolean readsClock() {
    return false;
  }

  /** Whether it may withhold an answer, as it is then meant to when an input is missing. */
  default boolean abstains() {
    return false;
  }

  /**
   * Whether each question is decided on its own, so that a decision may have been asked only some.
   */
  default boolean decidesQuestionsSeparately() {
    return false;
  }

  /** Whether its questions are the keys of a map, which no code declares and which may be data. */
  default boolean answersWithAMap() {
    return false;
  }

  /**
   * Refuses a subject that runs, but cannot do what it declares. The gates ask this of the current
   * build alone, since an earlier build or a mutant is judged by its answers.
   *
   * @throws SubjectException that names each such fault
   */
  default void requireSound() {}
}
