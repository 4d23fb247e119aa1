package dev.solvi.engine.internal.model;

import dev.solvi.internal.text.Ellipsis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes the user's exceptions without solvi's own frames. */
public final class StackTraces {
  private static final int MAX_MESSAGE = 400;
  private static final int MAX_FRAMES = 20;
  private static final int MAX_CAUSES = 5;

  private static final Pattern SOLVI =
      Pattern.compile("dev\\.solvi\\.(StepRunner\\b.*|(engine\\.)?internal\\..*)");
  private static final Pattern PLATFORM = Pattern.compile("(java|jdk|sun)\\..*");

  private StackTraces() {}

  /** Returns one line: the exception, its root cause, and where that was thrown. */
  public static String describe(Throwable thrown) {
    List<Throwable> chain = chain(thrown);
    return describe(thrown, where(chain.get(chain.size() - 1).getStackTrace()));
  }

  /** Returns the same with a place that the caller knows better. */
  public static String describe(Throwable thrown, String where) {
    List<Throwable> chain = chain(thrown);
    String cause = chain.size() == 1 ? "" : ", caused by " + headline(chain.get(chain.size() - 1));
    return headline(thrown) + cause + where;
  }

  /** Returns " at Loan.java:52" for the innermost frame of the user's code, or nothing. */
  public static String where(StackTraceElement[] stack) {
    return frames(stack).stream()
        .filter(frame -> !isPlatform(frame) && frame.getFileName() != null)
        .findFirst()
        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("");
  }

  /** Returns the lines of a stack trace that ends where solvi called the user's code. */
  public static List<String> stackTrace(Throwable thrown) {
    var lines = new ArrayList<String>();
    for (Throwable link : chain(thrown)) {
      lines.add((lines.isEmpty() ? "" : "Caused by: ") + link.getClass().getName() + message(link));
      frames(link.getStackTrace()).stream()
          .limit(MAX_FRAMES)
          .forEach(frame -> lines.add("    at " + frame));
    }
    return lines;
  }

  /** Whether the name is that of the exception's class or of a superclass, simple or full. */
  public static boolean isA(Throwable thrown, String name) {
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      if (name.equals(type.getSimpleName())
          || name.equals(type.getName())
          || name.equals(type.getCanonicalName())) {
        return true;
      }
    }
    return false;
  }

  private static List<Throwable> chain(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES).toList();
  }

  private static String headline(Throwable thrown) {
    String name = thrown.getClass().getSimpleName();
    return (name.isEmpty() ? thrown.getClass().getName() : name) + message(thrown);
  }

  private static String message(Throwable thrown) {
    String message = thrown.getMessage();
    if (message == null) {
      return "";
    }
    return ": " + Ellipsis.after(MAX_MESSAGE, message);
  }

  private static List<StackTraceElement> frames(StackTraceElement[] stack) {
    var frames = new ArrayList<>(Arrays.stream(stack).takeWhile(frame -> !isSolvi(frame)).toList());
    while (!frames.isEmpty() && isPlatform(frames.get(frames.size() - 1))) {
      frames.remove(frames.size() - 1);
    }
    return frames;
  }

  private static boolean isSolvi(StackTraceElement frame) {
    return SOLVI.matcher(frame.getClassName()).matches();
  }

  private static boolean isPlatform(StackTraceElement frame) {
    return PLATFORM.matcher(frame.getClassName()).matches();
  }
}
