package dev.solvi.engine.internal.protocol;

import java.util.List;

/**
 * How the front end's users run a goal and give a setting. The engine's advice is worded with
 * these, so that it knows no build tool.
 *
 * @param goalPrefix what stands before a goal's name
 * @param settingPrefix what stands before a setting's name
 * @param repeats the commands that run goals again in this very module, as it is configured now
 */
public record Commands(String goalPrefix, String settingPrefix, List<Repeat> repeats) {
  /** For a run that no command line started. */
  public static final Commands NEUTRAL = new Commands("solvi:", "solvi.", List.of());

  /** The command for one goal. */
  public record Repeat(String goal, String command) {}

  /** Returns the usual command for a goal. */
  public String goal(String name) {
    return goalPrefix + name;
  }

  /** Returns the command for a goal with the settings of this run, as far as it takes them. */
  public String again(String goal) {
    return repeats.stream()
        .filter(repeat -> repeat.goal().equals(goal))
        .map(Repeat::command)
        .findFirst()
        .orElse(goal(goal));
  }

  /** Returns the argument for a setting such as "force" or "showValues=true". */
  public String set(String setting) {
    return settingPrefix + setting;
  }
}
