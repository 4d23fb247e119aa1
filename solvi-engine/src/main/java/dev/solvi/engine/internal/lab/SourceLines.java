package dev.solvi.engine.internal.lab;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.SourceLine;
import java.util.stream.Stream;

/** The lines of a project's sources, for those who need no {@link Lab}. */
public final class SourceLines {
  private final Sources sources;

  public SourceLines(Layout layout, Search.Scope scope) {
    this.sources =
        new Sources(Stream.concat(layout.roots().stream(), scope.sources().stream()).toList());
  }

  /** Takes a file's path below its root, and a line counted from 1. */
  public SourceLine at(String source, int line) {
    return new SourceLine(
        source.substring(source.lastIndexOf('/') + 1) + ":" + line, sources.line(source, line));
  }
}
