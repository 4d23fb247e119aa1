package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Words the command that merges a bundle's tallies, which needs the settings of the one that wrote
 * it. It ends up in Spark's log, so a value that may be secret is only named.
 *
 * @param properties the fork's system properties, which the secrets have been looked for in
 */
record MergeCommand(
    OptionValues options,
    CommandSyntax syntax,
    List<Request.Property> properties,
    SettingSecrets secrets) {
  private static final String THE_SAME = "<the same>";
  private static final Set<Option<?>> OF_SPARK =
      Set.of(Options.SPARK, Options.SPARK_CONF, Options.SPARK_VERSION);

  /** A short number or word. Anything else may be a secret whose name does not say so. */
  private static final Pattern PLAIN =
      Pattern.compile("-?\\d{1,6}(\\.\\d{1,6})?|[A-Za-z]?[a-z]{0,11}|[A-Z]{1,12}");

  String of(String tallies) {
    var repeated = new HashMap<Option<?>, String>();
    var others = new ArrayList<>(syntax.otherProfiles());
    for (Option<?> option : Options.of(Goal.DIFF)) {
      String value = options.commandLineText(option);
      if (value == null || OF_SPARK.contains(option)) {
        continue;
      }
      if (option.repeated()) {
        repeated.put(option, option.isALocation() ? UrlPasswords.without(value) : value);
      } else {
        others.add(syntax.argument(option) + "=" + THE_SAME);
      }
    }
    repeated.put(Options.TALLIES, tallies);
    new TreeMap<>(syntax.userProperties())
        .forEach(
            (name, value) -> {
              if (name.equals("argLine") || !LogicSourceFinder.onlySteersTheBuild(name)) {
                others.add(syntax.property(name) + "=" + (mayShow(name, value) ? value : THE_SAME));
              }
            });
    others.add(0, syntax.rerun(Goal.DIFF, repeated));
    return String.join(" ", others);
  }

  private boolean mayShow(String name, String value) {
    return PLAIN.matcher(value).matches()
        && properties.contains(new Request.Property(name, value))
        && !secrets.isSecret(name, value);
  }
}
