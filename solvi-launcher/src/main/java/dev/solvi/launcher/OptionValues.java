package dev.solvi.launcher;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and validates the options of one goal in one module.
 *
 * <p>The command line overrides the configuration, which overrides the default. A path on the
 * command line starts where the build was started, and a configured one in the module. To read an
 * option that the goal does not take is a bug, except by {@link #getOrDefault} and {@link
 * #findIfTaken}, which code that several goals share uses.
 *
 * @param commandLine where a list is one text with commas
 * @param configured by the module's build file, where a list has an entry for each value
 */
record OptionValues(
    Goal goal,
    Map<Option<?>, String> commandLine,
    Map<Option<?>, List<String>> configured,
    ModuleLayout layout) {
  /** Returns the value of a list, or of an option with a default. */
  <T> T get(Option<T> option) {
    return requireNonNull(find(option), option.name());
  }

  <T> T getOr(Option<T> option, T otherwise) {
    T value = find(option);
    return value == null ? otherwise : value;
  }

  /** Returns the value, or null if there is none. */
  <T> @Nullable T find(Option<T> option) {
    return parse(option, entries(option), base(option));
  }

  /** Returns the value if the goal takes the option, and else its default, whatever was given. */
  <T> T getOrDefault(Option<T> option) {
    return requireNonNull(findIfTaken(option), option.name());
  }

  /** As {@link #getOrDefault}, for an option that may be without a value. */
  <T> @Nullable T findIfTaken(Option<T> option) {
    return takes(option) ? find(option) : parse(option, List.of(), layout.base());
  }

  boolean takes(Option<?> option) {
    return option.goals().contains(goal);
  }

  /** Returns the value on the command line, even if the option is for other goals. */
  <T> @Nullable T findOnCommandLine(Option<T> option) {
    return parse(option, commandLineEntries(option), layout.invokedIn());
  }

  /** Whether the command line has the option, even with an empty value or for other goals. */
  boolean isOnCommandLine(Option<?> option) {
    return commandLine.containsKey(option);
  }

  /** Returns the text on the command line, or null. */
  @Nullable String commandLineText(Option<?> option) {
    return commandLine.get(option);
  }

  /** Whether a store or a baseline is given as false, which overrides one set further up. */
  boolean isTurnedOff(Option<?> option) {
    return entries(option).equals(List.of("false"));
  }

  /** Returns the options as another goal would see them, with one of them configured so. */
  OptionValues forGoal(Goal other, Option<?> option, List<String> entries) {
    return new OptionValues(other, commandLine, Map.of(option, entries), layout);
  }

  /** Returns the options as they would be if the command line did not have this one. */
  OptionValues ignoringCommandLine(Option<?> option) {
    var others = new HashMap<>(commandLine);
    others.remove(option);
    return new OptionValues(goal, others, configured, layout);
  }

  /** Returns one entry of a list as an absolute path. */
  Path resolve(Option<List<String>> option, String entry) {
    try {
      return OptionType.path(entry, base(option));
    } catch (InvalidPathException e) {
      throw noPath(option, e);
    }
  }

  /** Leaves the text out, as it may be a mistyped URL with a password. */
  private static LaunchException noPath(Option<?> option, InvalidPathException e) {
    return new LaunchException(option + " is no path on this system: " + e.getReason());
  }

  private Path base(Option<?> option) {
    return isOnCommandLine(option) ? layout.invokedIn() : layout.base();
  }

  private List<String> entries(Option<?> option) {
    if (!takes(option)) {
      throw new IllegalStateException(
          "%s reads %s, whose row does not list it".formatted(goal.id(), option));
    }
    List<String> onCommandLine = commandLineEntries(option);
    // An empty value overrides the configured one, except that a flag has to be true or false.
    boolean overrides = isOnCommandLine(option) && !(isFlag(option) && isBlank(onCommandLine));
    return overrides ? onCommandLine : configured.getOrDefault(option, List.of());
  }

  private List<String> commandLineEntries(Option<?> option) {
    String text = commandLineText(option);
    if (text == null) {
      return List.of();
    }
    return option.type().shape() == OptionType.Shape.LIST
        ? List.of(text.split(",", -1))
        : List.of(text);
  }

  /** An empty number is an error rather than the default, as it may be an unset CI variable. */
  private static <T> @Nullable T parse(Option<T> option, List<String> given, Path base) {
    List<String> entries = given;
    if (option.type().shape() != OptionType.Shape.LIST && isBlank(given)) {
      String byDefault = option.byDefault();
      if (byDefault == null) {
        return null;
      }
      entries = given.isEmpty() || isFlag(option) ? List.of(byDefault) : given;
    }
    T value;
    try {
      value = option.type().parser().parse(entries, base);
    } catch (InvalidPathException e) {
      throw noPath(option, e);
    }
    if (value == null) {
      throw new LaunchException(
          "%s must be %s, not \"%s\""
              .formatted(option, option.type().expected(), entries.get(0).strip()));
    }
    return value;
  }

  private static boolean isFlag(Option<?> option) {
    return option.type().shape() == OptionType.Shape.FLAG;
  }

  private static boolean isBlank(List<String> entries) {
    return entries.stream().allMatch(String::isBlank);
  }
}
