package dev.solvi.launcher;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Words the commands that the launcher's messages advise, as the front end's users write them. */
public interface CommandSyntax {
  /** Stands in a command for a URL, which may hold a password. It is shown as it is. */
  String SAME_URL = "<the same URL>";

  /** Likewise, for files that only Spark can read. */
  String LOCAL_COPY = "<a local copy>";

  /** Returns the front end's name, for messages about its version. */
  String name();

  /** Returns what stands before a goal's name in a command. */
  String goalPrefix();

  /** Returns what stands before the name of most options. */
  String optionPrefix();

  /** Returns the usual command for a goal. */
  default String command(Goal goal) {
    return goalPrefix() + goal.id();
  }

  /** Returns the argument that sets an option, up to the {@code =} before its value. */
  String argument(Option<?> option);

  /** Returns the command that lists a goal's options. */
  String help(Goal goal);

  /** Returns the command that builds the project and runs all its checks. */
  String fullBuild();

  /** Returns the command that runs the project's unit tests. */
  String unitTests();

  /** Returns the argument that skips the tests which need a running service. */
  String skipServiceTests();

  /** Returns the command that runs a goal in this very module, with its present configuration. */
  String rerun(Goal goal, Map<Option<?>, String> options);

  /** Returns the properties that the user has given the build, with those that set options. */
  Map<String, String> userProperties();

  /** Returns the argument that sets such a property, up to the {@code =} before its value. */
  String property(String name);

  /** Returns the arguments that turn profiles on or off, and that {@link #rerun} leaves out. */
  List<String> otherProfiles();

  /** Formats a message, with each goal as its command and each option as its argument. */
  default String advice(String template, Object... parts) {
    return template.formatted(Stream.of(parts).map(this::word).toArray());
  }

  private Object word(Object part) {
    if (part instanceof Goal goal) {
      return command(goal);
    }
    return part instanceof Option<?> option ? argument(option) : part;
  }
}
