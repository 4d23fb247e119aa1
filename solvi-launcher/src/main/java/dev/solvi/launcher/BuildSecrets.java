package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Collects the secrets that reach solvi as properties of the build. A test runner copies those
 * properties into its reports, so the front end has to {@link Reactor#conceal} them.
 */
final class BuildSecrets {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}\"]+)}");

  /** Properties that say where a service or its store is. */
  private static final Pattern ADDRESS =
      Pattern.compile("basedir|project\\..*|(?i:([\\w.-]*[._-])?(port|host))|\\w+(Port|Host)");

  private BuildSecrets() {}

  /**
   * Returns the passwords in URLs and in Spark's settings, and the key of pseudonyms, for any goal.
   */
  static Set<String> inOptions(Launch launch) {
    OptionValues options = launch.options();
    var secrets = new HashSet<String>();
    for (Option<?> option : Options.all()) {
      if (option.isALocation()) {
        Stream.concat(
                options.configured().getOrDefault(option, List.of()).stream(),
                launch.module().sharedValue(option).stream())
            .forEach(location -> secrets.addAll(UrlPasswords.in(location)));
        Set<String> typed =
            UrlPasswords.in(requireNonNullElse(options.commandLineText(option), ""));
        if (!typed.isEmpty()) {
          launch.warn(
              launch
                  .syntax()
                  .advice(
                      "%s has a password, which other users of this machine and other plugins can read on the command line. Put it in ~/.pgpass, or in the file that PGPASSFILE names.",
                      option));
        }
        secrets.addAll(typed);
      }
    }
    secrets.addAll(SparkOptions.secretsIn(options));
    Stream.ofNullable(options.commandLineText(Options.PSEUDONYM_KEY))
        .filter(key -> !key.isBlank())
        .forEach(secrets::add);
    return secrets;
  }

  /** Returns the values that case files take from properties, as for a service's headers. */
  static Set<String> inPlaceholders(List<Path> files, Map<String, String> properties)
      throws IOException {
    var names = new ArrayDeque<String>();
    for (Path file : files) {
      // Without its zero bytes, UTF-16 has a name's letters as any other encoding does.
      names.addAll(placeholders(Files.readString(file, ISO_8859_1).replace("\0", "")));
    }
    var secrets = new HashSet<String>();
    while (!names.isEmpty()) {
      String name = names.pop();
      String value = properties.getOrDefault(name, "").strip();
      if (!value.isEmpty() && !ADDRESS.matcher(name).matches() && secrets.add(value)) {
        names.addAll(placeholders(value));
      }
    }
    return secrets;
  }

  private static List<String> placeholders(String text) {
    return PLACEHOLDER.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
