package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.edits.EditText;
import dev.solvi.engine.internal.model.EnumWords;
import org.jspecify.annotations.Nullable;

/**
 * Why an answer changed.
 *
 * @param name of a step, a method, a resource or a library; empty if there is none to name
 * @param edit null unless an experiment has shown that this edit changes the answer
 */
record ChangeCause(String name, Why why, @Nullable EditText edit) {
  static final ChangeCause UNKNOWN = new ChangeCause("", Why.UNKNOWN, null);
  static final ChangeCause DRIFT = new ChangeCause("", Why.DRIFT, null);

  /** What is different there. Files have these names in lower case. */
  enum Why {
    CODE("code changed"),
    MODEL("model changed"),
    NEW("new step"),
    REMOVED("step removed"),
    RESOURCE("changed"),
    LIBRARY("has another version"),
    UNSTABLE("unstable, with the same code and inputs"),
    DRIFT("drift: the earlier build does not give the recorded answer either"),
    UNKNOWN("gives another value, so look at what it calls, its data or its configuration");

    private final String text;

    Why(String text) {
      this.text = text;
    }
  }

  /** Returns the reason as files have it. */
  String word() {
    return EnumWords.of(why);
  }

  /** Returns the same as {@link #describe}, without its layout for columns. */
  String inASentence() {
    return edit == null || edit.file().isEmpty()
        ? describe().replace("  ", " ")
        : "in " + describe().replaceFirst("  ", ", ").replace("  ", " ");
  }

  /** Returns the edit after its file and line, or else such as "riskScore: code changed". */
  String describe() {
    if (edit != null) {
      String file = edit.file().substring(edit.file().lastIndexOf('/') + 1);
      return (file + (edit.line() > 0 ? ":" + edit.line() : "") + "  " + edit.words()).strip();
    }
    return equals(UNKNOWN) ? "cause unknown" : (name.isEmpty() ? "" : name + ": ") + why.text;
  }
}
