package dev.solvi.engine.internal.diff.reads;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Who asks for a variable or a file, as the thread's stack tells. */
enum Asker {
  /** The JDK, solvi, or a library that has no part in an answer. */
  BYSTANDER,
  SPRING,
  LIBRARY,
  PROJECT;

  private static final StackWalker STACK =
      StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));

  /** These ask on behalf of their caller. */
  private static final Pattern GO_BETWEENS =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|kotlin|scala|com\\.fasterxml\\.jackson|tools\\.jackson"
              + "|org\\.(sqlite|h2|duckdb)|dev\\.solvi\\.engine\\.internal\\.(live|diff\\.reads))\\.");

  /** These search the class path, or for a native library, whoever has made them do so. */
  private static final Pattern LOADERS =
      Pattern.compile(
          "jdk\\.internal\\.loader\\.BuiltinClassLoader|org\\.sqlite\\.(util|SQLiteJDBCLoader)");

  /** The parts of the JDK that have variables of their own. */
  private static final Pattern JDK_SERVICES =
      Pattern.compile("(javax|sun|com\\.sun|java\\.awt|jdk(?!\\.internal\\.reflect|\\.proxy))\\.");

  private static final Pattern BYSTANDERS =
      Pattern.compile(
          "(dev\\.solvi|org\\.(postgresql|jacoco|junit|testcontainers|slf4j)|ch\\.qos\\.logback"
              + "|org\\.apache\\.(logging|log4j|catalina|tomcat|maven)"
              + "|org\\.springframework\\.boot\\.(logging|web|system))\\.");

  private static final Pattern BASELINE_READERS =
      Pattern.compile(
          "dev\\.solvi\\.(parquet|xlsx|(internal\\.)?store|engine\\.internal\\.source)\\.");

  /** Takes what tells the project's classes. */
  static Asker ofAVariable(Predicate<Class<?>> project) {
    return STACK.walk(frames -> of(frames.iterator(), true, project));
  }

  static Asker ofAFile(Predicate<Class<?>> project) {
    return STACK.walk(frames -> of(frames.iterator(), false, project));
  }

  /** Whether Spring Boot is sorting the entries of a folder into files and folders. */
  static boolean isListingFolders() {
    return STACK.walk(
        frames -> frames.anyMatch(frame -> frame.getMethodName().equals("isVisibleDirectory")));
  }

  private static Asker of(
      Iterator<StackFrame> frames, boolean variable, Predicate<Class<?>> project) {
    Asker otherwise = BYSTANDER;
    while (frames.hasNext()) {
      Class<?> type = frames.next().getDeclaringClass();
      String name = type.getName();
      if (LOADERS.matcher(name).lookingAt()) {
        return BYSTANDER;
      } else if (variable && otherwise == BYSTANDER && JDK_SERVICES.matcher(name).lookingAt()) {
        return BYSTANDER;
      } else if (name.startsWith("org.springframework.core.env.")) {
        otherwise = SPRING;
      } else if (BYSTANDERS.matcher(name).lookingAt() && !GO_BETWEENS.matcher(name).lookingAt()) {
        return otherwise;
      } else if (name.startsWith("org.springframework.")) {
        return SPRING;
      } else if (!GO_BETWEENS.matcher(name).lookingAt()) {
        return project.test(type) ? PROJECT : ofALibrary(frames, project);
      }
    }
    return otherwise;
  }

  private static Asker ofALibrary(Iterator<StackFrame> callers, Predicate<Class<?>> project) {
    while (callers.hasNext()) {
      Class<?> type = callers.next().getDeclaringClass();
      if (type.getName().startsWith("dev.solvi.")) {
        return BASELINE_READERS.matcher(type.getName()).lookingAt() ? BYSTANDER : LIBRARY;
      } else if (project.test(type)) {
        break;
      }
    }
    return LIBRARY;
  }
}
