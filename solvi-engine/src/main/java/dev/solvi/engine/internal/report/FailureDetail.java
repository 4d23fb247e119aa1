package dev.solvi.engine.internal.report;

import java.util.List;

/** What another feature has found out about a case, to be shown below its problems. */
public interface FailureDetail {
  /** Returns indented, printable lines: all of them, or those that the console has room for. */
  List<String> lines(boolean full);
}
