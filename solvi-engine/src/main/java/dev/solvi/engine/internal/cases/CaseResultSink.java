package dev.solvi.engine.internal.cases;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Takes results as they come, so that no run has to hold them: a file's start, its cases, its end.
 */
public interface CaseResultSink {
  default void start(Path file) throws IOException {}

  void add(CaseResult result) throws IOException;

  default void end(FileResult result) throws IOException {}

  /** Returns a sink that passes everything to each of the given ones. */
  static CaseResultSink all(CaseResultSink... sinks) {
    return new CaseResultSink() {
      @Override
      public void start(Path file) throws IOException {
        for (CaseResultSink sink : sinks) {
          sink.start(file);
        }
      }

      @Override
      public void add(CaseResult result) throws IOException {
        for (CaseResultSink sink : sinks) {
          sink.add(result);
        }
      }

      @Override
      public void end(FileResult result) throws IOException {
        for (CaseResultSink sink : sinks) {
          sink.end(result);
        }
      }
    };
  }
}
