package dev.solvi.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The build tool, as the means to compile another commit of the project that it is building. */
public interface CommitCompiler {
  /**
   * Returns the build file that lists this module and its siblings, at most as high as a folder.
   */
  Path rootBuildFile(Path top) throws IOException;

  /** Returns a folder for output that is the same for all modules of this build. */
  Path sharedTarget();

  /** Returns the name of this module in a report. */
  String module();

  /** Returns all that decides what comes of compiling, other than the commit. */
  List<String> settings() throws IOException;

  /**
   * Returns the command that compiles an exported commit, and writes a report. Each of its lines
   * has five fields, with tabs between them: a module; {@code classes}, {@code sources} or {@code
   * library}; a library's name and its version; and a path, which is relative if it is in the tree.
   */
  ProcessBuilder command(Path tree, Path buildFile, Path report, Path scratch) throws IOException;

  /** Returns the few lines of that command's output which say why it failed. */
  List<String> causeIn(List<String> log);

  /** Returns the same thread-safe map to all modules, for as long as this build runs. */
  Map<String, String> failures();
}
