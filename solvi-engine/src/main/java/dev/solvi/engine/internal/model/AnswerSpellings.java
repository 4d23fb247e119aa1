package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.json.TypedText;
import java.util.List;
import java.util.stream.Stream;

/** Lists what else an enum constant or a boolean could have been, to tell a label from a typo. */
public final class AnswerSpellings {
  private static final List<String> BOOLEANS = List.of("yes", "no", "true", "false");

  private static final ClassValue<List<String>> CONSTANTS =
      new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
          return Stream.of(type.getEnumConstants())
              .flatMap(
                  constant ->
                      Stream.of(
                          ((Enum<?>) constant).name(), Binder.standard().write(constant).asText()))
              .distinct()
              .toList();
        }
      };

  private AnswerSpellings() {}

  /** Returns the spellings of all values of an answer's type; none if they are not known. */
  public static List<String> ofItsType(JsonNode answer) {
    Object source = answer instanceof TypedText text ? text.source() : null;
    if (source instanceof Enum<?> constant) {
      List<String> spellings = CONSTANTS.get(constant.getDeclaringClass());
      // The user's own mapper may have other words.
      return spellings.contains(answer.asText()) ? spellings : List.of();
    }
    return answer.isBoolean() || source instanceof Boolean ? BOOLEANS : List.of();
  }
}
