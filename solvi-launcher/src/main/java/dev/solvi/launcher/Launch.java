package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;

/** One run of a goal in one module: what every command reads, and how it reaches the engine. */
record Launch(OptionValues options, FrontEnd frontEnd, Engine engine) {
  /** Serves requests. */
  interface Engine {
    GoalResult serve(Request.Goal request, Commands commands) throws IOException;
  }

  Goal goal() {
    return options.goal();
  }

  BuildModule module() {
    return frontEnd.module();
  }

  ModuleLayout layout() {
    return frontEnd.module().layout();
  }

  Reactor reactor() {
    return frontEnd.reactor();
  }

  CommandSyntax syntax() {
    return frontEnd.syntax();
  }

  void warn(String text) {
    frontEnd.warn(text);
  }

  /** Returns the failure to throw, worded as by {@link CommandSyntax#advice}. */
  LaunchException failure(String template, Object... parts) {
    return new LaunchException(syntax().advice(template, parts));
  }

  /** Returns the front end's wording for the engine's advice. */
  private Commands commands() {
    return new Commands(
        syntax().goalPrefix(),
        syntax().optionPrefix(),
        List.of(
            repeat(Goal.TEST, Goal.TEST),
            repeat(Goal.INTEGRATION_TEST, Goal.INTEGRATION_TEST),
            repeat(Goal.HONESTY, Goal.HONESTY),
            repeat(Goal.TEST, Goal.PIN),
            repeat(Goal.DIFF, Goal.ACCEPT)));
  }

  /**
   * Returns the command that the failure of a check offers. Of this command line, it repeats only
   * what bears on both goals. So a corpus's failure offers no pin with a diff's baseline, which
   * would copy production's rows into the sources.
   */
  private Commands.Repeat repeat(Goal check, Goal target) {
    var repeated = new HashMap<Option<?>, String>();
    for (Option<?> option : Options.of(check)) {
      String value = options.commandLineText(option);
      if (value != null && option.repeated() && option.goals().contains(target)) {
        boolean isRemote = SourceSpec.isUrl(value.strip()) && !value.startsWith("jdbc:sqlite:");
        String url =
            SourceSpec.isOnHadoop(value.strip())
                ? CommandSyntax.LOCAL_COPY
                : CommandSyntax.SAME_URL;
        repeated.put(option, isRemote ? url : value);
      }
    }
    return new Commands.Repeat(target.id(), syntax().rerun(target, repeated));
  }

  /** Has the engine serve a request, and shows the lines that it reports. */
  GoalResult serve(Request.Goal request) throws IOException {
    return show(serveQuietly(request));
  }

  GoalResult serveQuietly(Request.Goal request) throws IOException {
    return engine.serve(request, commands());
  }

  GoalResult show(GoalResult result) {
    result.lines().forEach(frontEnd.console());
    return result;
  }

  /** Shows a result's summary. The verb completes "Nothing to ...". */
  GoalResult summarize(GoalResult result, String verb) {
    switch (result.verdict()) {
      case PASSED -> frontEnd.info(result.summary());
      case NOTHING, UNMATCHED ->
          frontEnd.info("Nothing to " + verb + " in " + layout().name() + ": " + result.summary());
      case FAILED, BROKEN -> frontEnd.error(result.summary());
    }
    return result;
  }
}
