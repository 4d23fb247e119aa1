package dev.solvi.engine.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The code under test, as a case file or a parameter names it. */
public record SubjectName(Kind kind, String reference) {

  /** The kinds of subject. */
  public enum Kind {
    TASK,
    SYSTEM,
    METHOD;

    /** Returns the key in a case file, which is also the parameter's name. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Returns the class part of the reference. */
  public String className() {
    int end = reference.indexOf('#');
    return (end < 0 ? reference : reference.substring(0, end)).strip();
  }

  /** Returns the names that the class may have, given that nested ones are written with dots. */
  public static List<String> binaryNames(String className) {
    var names = new ArrayList<>(List.of(className));
    var name = new StringBuilder(className);
    for (int dot = name.lastIndexOf("."); dot > 0; dot = name.lastIndexOf(".")) {
      names.add(name.replace(dot, dot + 1, "$").toString());
    }
    return names;
  }
}
