package dev.solvi.spark.internal;

import dev.solvi.launcher.SparkJob;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds, where the driver runs, the credentials that a bundle lacks. */
final class DriverCredentials {
  private DriverCredentials() {}

  /**
   * Takes {@code api.key} from a variable of that name, or from {@code API_KEY}.
   *
   * @throws DiffStopped if one is missing, as the code might then decide otherwise
   */
  static SparkJob.Credentials from(SparkJob job, Map<String, String> environment) {
    return new SparkJob.Credentials(
        job.diff().baseline().location(),
        valuesOf(job.withheld().properties(), environment),
        valuesOf(job.withheld().variables(), environment));
  }

  private static Map<String, String> valuesOf(Set<String> names, Map<String, String> environment) {
    var values = new TreeMap<String, String>();
    for (String name : names) {
      String asAVariable = name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
      String value = environment.getOrDefault(name, environment.get(asAVariable));
      if (value == null) {
        throw new DiffStopped(
            "the build sets "
                + name
                + ", which the bundle lacks as it may be a credential. Set "
                + asAVariable
                + " in the driver's environment; to anything, if no decision depends on it");
      }
      values.put(name, value);
    }
    return values;
  }

  /** Returns PostgreSQL's password file, as its driver finds it. */
  static Path passwordFile() {
    String named = System.getenv("PGPASSFILE");
    String windows = System.getenv("APPDATA");
    if (named != null && !named.isBlank()) {
      return Path.of(named);
    }
    return windows != null
        ? Path.of(windows, "postgresql", "pgpass.conf")
        : Path.of(System.getProperty("user.home"), ".pgpass");
  }

  /** Returns the lines of a password file that may be for a URL's hosts and its database. */
  static String passwordsFor(String url, Path file) throws IOException {
    if (!url.startsWith("jdbc:postgresql:") || !Files.isReadable(file)) {
      return "";
    }
    String address = url.split("\\?", 2)[0];
    Set<String> words =
        Stream.concat(
                Stream.of(address.split("[/,:@]", -1)),
                Stream.of("*", address.contains("//") ? "*" : "localhost"))
            .collect(Collectors.toSet());
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
        .lines()
        .filter(
            line -> {
              String[] fields = line.split("(?<!\\\\):", 4);
              return fields.length == 4
                  && (words.contains(fields[0])
                      || address.contains("[" + fields[0].replace("\\", "") + "]"))
                  && (words.contains(fields[2]) || address.endsWith("/") || address.contains("%"));
            })
        .collect(Collectors.joining("\n"));
  }
}
