package dev.solvi.engine.internal.diff.impact;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.Locale;

/** A question's path with an answer or a field, as in {@code outcome:APPROVE}. */
record QuestionPair(String question, ValuePath path, String value) {
  static QuestionPair parse(String setting, String written, String example) {
    String[] parts = written.split("[:=]", 2);
    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw new GoalException(
          "solvi." + setting + ": cannot read " + written + "; write it as in " + example);
    }
    return new QuestionPair(parts[0].strip(), ValuePath.parse(parts[0].strip()), parts[1].strip());
  }

  /** Whether two answers are the same, however files and people spell them. */
  static boolean alike(String one, String other) {
    return one.equals(other) || plain(one).equals(plain(other));
  }

  private static String plain(String answer) {
    if (!answer.chars().allMatch(c -> Character.isLetter(c) || c == '_' || c == ' ')) {
      return answer.toLowerCase(Locale.ROOT); // A+ is not A-
    }
    String key = Names.key(answer);
    return key.equals("yes") ? "true" : key.equals("no") ? "false" : key;
  }

  /** Whether a path of the code is the one that the user wrote. */
  static boolean names(ValuePath written, String question) {
    ValuePath place = ValuePath.parse(question);
    return written.covers(place) && place.covers(written);
  }

  @Override
  public String toString() {
    return question + ":" + value;
  }
}
