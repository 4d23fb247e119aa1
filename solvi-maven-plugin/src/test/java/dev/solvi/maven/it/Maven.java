package dev.solvi.maven.it;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Starts Maven as the invoker does: the same installation, repository and settings. */
final class Maven {
  private final List<String> command = new ArrayList<>();
  private final String options;

  /** Takes the variables of a script, and a folder for the settings. */
  Maven(Map<String, ?> script, Path scratch) throws IOException {
    options = script.get("mavenOpts").toString();
    String launcher = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    Path settings =
        Files.writeString(
            scratch.resolve("settings.xml"),
            Files.readString(path(script, "settingsTemplate"))
                .replace(
                    "@localRepositoryUrl@", path(script, "userRepository").toUri().toString()));
    Collections.addAll(
        command,
        path(script, "mavenHome").resolve("bin").resolve(launcher).toString(),
        "-B",
        "-Dmaven.repo.local=" + path(script, "localRepositoryPath"),
        "-s",
        settings.toString());
    // Maven takes two settings files, and the user's own may hold a mirror or a proxy.
    Path own = Path.of(System.getProperty("user.home"), ".m2", "settings.xml");
    if (Files.exists(own)) {
      Collections.addAll(command, "-gs", own.toString());
    }
  }

  ProcessBuilder with(List<String> arguments, Map<String, String> environment) {
    var builder = new ProcessBuilder(new ArrayList<>(command));
    builder.command().addAll(arguments);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("MAVEN_OPTS", options);
    builder.environment().putAll(environment);
    return builder;
  }

  private static Path path(Map<String, ?> script, String variable) {
    return Path.of(script.get(variable).toString());
  }
}
