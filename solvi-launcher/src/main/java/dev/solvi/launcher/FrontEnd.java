package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * All that the launcher needs of a build tool to run a goal in one module.
 *
 * @param console shows a line to the user
 */
public record FrontEnd(
    BuildModule module,
    Reactor reactor,
    ArtifactSource artifacts,
    CommitCompiler compiler,
    CommandSyntax syntax,
    Consumer<GoalResult.Line> console) {

  /** Returns the module's libraries joined with the engine's, and with the extras that it lacks. */
  List<Path> classPath(List<OnDemandLibraries.Needed> extras, ForkClassPath.Jars jars) {
    return ForkClassPath.join(
        syntax.name(), artifacts.bundled(), module.libraries(), extras, jars, this::warn);
  }

  void debug(Exception failure) {
    var trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    console.accept(new GoalResult.Line(GoalResult.Level.DEBUG, trace.toString()));
  }

  void info(String text) {
    console.accept(new GoalResult.Line(GoalResult.Level.INFO, text));
  }

  void error(String text) {
    console.accept(new GoalResult.Line(GoalResult.Level.ERROR, text));
  }

  void warn(String text) {
    console.accept(new GoalResult.Line(GoalResult.Level.WARN, text));
  }
}
