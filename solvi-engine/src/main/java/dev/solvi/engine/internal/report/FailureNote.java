package dev.solvi.engine.internal.report;

import java.util.List;

/** Extra lines, such as an explanation, that are shown below a failed case's messages. */
public interface FailureNote {
  /** Returns indented, printable lines: all of them, or those that the console has room for. */
  List<String> lines(boolean full);
}
