package dev.solvi.engine.internal.protocol;

import java.util.ArrayList;
import java.util.List;

/** The code under test, as a case file or a parameter names it. */
public record SubjectName(Kind kind, String reference) {

  /**
   * A kind of subject. Providers on the fork's class path may add to those that are named here.
   *
   * @param key in a case file, which is also the parameter's name
   */
  public record Kind(String key) {
    public static final Kind TASK = new Kind("task");
    public static final Kind SYSTEM = new Kind("system");
    public static final Kind METHOD = new Kind("method");
    public static final Kind DMN = new Kind("dmn");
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
