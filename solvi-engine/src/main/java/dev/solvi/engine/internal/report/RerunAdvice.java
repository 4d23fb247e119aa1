package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.run.GoalContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Words where to go on from a failure: how to run it again, and where all results are.
 *
 * @param command repeats the run and lacks only the filter; null if no command line started it
 * @param resultFile has what the console leaves out; null if the run writes none
 */
public record RerunAdvice(
    Commands commands, @Nullable String command, @Nullable String resultFile) {
  public static final RerunAdvice NONE = new RerunAdvice(Commands.NEUTRAL, null, null);

  /** Returns the advice of a goal that writes a result file. */
  public static RerunAdvice of(GoalContext context, String goal) {
    ModuleLayout layout = context.layout();
    return new RerunAdvice(
        context.commands(),
        context.commands().again(goal),
        layout.onConsole(layout.results().resolve(goal + ".json")));
  }

  /** Returns this advice with a further setting in its command, such as "seed=7". */
  public RerunAdvice with(String setting) {
    return command == null
        ? this
        : new RerunAdvice(commands, command + " " + commands.set(setting), resultFile);
  }

  /** Returns the line that counts what a list leaves out. */
  public String remainder(int count, String noun) {
    return "and "
        + Text.count(count, noun)
        + (resultFile == null ? "" : "; all are in " + resultFile);
  }

  /** Returns the line that offers to run one case again. */
  public Optional<String> again(String name) {
    return Optional.ofNullable(with("filter='" + glob(name) + "'").command)
        .map("  again: "::concat);
  }

  /** Returns a glob for the name that survives being pasted into a shell between single quotes. */
  private static String glob(String name) {
    var glob = new StringBuilder();
    name.codePoints()
        .map(c -> Text.isPrintable(c) && c != '\'' && c != '"' && c != '$' ? c : '?')
        .forEach(glob::appendCodePoint);
    return glob.toString();
  }
}
