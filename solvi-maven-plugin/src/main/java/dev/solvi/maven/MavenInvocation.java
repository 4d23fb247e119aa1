package dev.solvi.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;

/** How the running Maven was called, so that another can be called in the same way. */
record MavenInvocation(MavenSession session) {
  /** Properties that bear on checks, or on this one run, and not on what is compiled. */
  private static final Pattern NOT_PASSED_ON =
      Pattern.compile(
          "(solvi|session|style|surefire|failsafe|maven\\.(test|ext|repo\\.local$|multiModule))\\b.*"
              + "|baseline|test|it\\.test|argLine|skipTests|skipITs|maven\\.main\\.skip");

  Path executable() {
    Path bin = Path.of(session.getSystemProperties().getProperty("maven.home", ""), "bin");
    Path script = bin.resolve(File.separatorChar == '\\' ? "mvn.cmd" : "mvn").toAbsolutePath();
    // The Maven daemon keeps its Maven one folder down.
    Path inDaemon = bin.resolveSibling("mvn/bin").resolve(script.getFileName());
    return Files.exists(script) || !Files.exists(inDaemon) ? script : inDaemon;
  }

  /** Returns the settings and toolchains files that exist, by their flags. */
  Map<String, Path> files() {
    MavenExecutionRequest request = session.getRequest();
    var all = new LinkedHashMap<String, File>();
    all.put("-s", request.getUserSettingsFile());
    all.put("-gs", request.getGlobalSettingsFile());
    all.put("-t", request.getUserToolchainsFile());
    var existing = new LinkedHashMap<String, Path>();
    all.forEach(
        (flag, file) -> {
          if (file != null && file.isFile()) {
            existing.put(flag, file.toPath().toAbsolutePath());
          }
        });
    return existing;
  }

  /** Returns the arguments for the local repository, the profiles and the user's properties. */
  List<String> arguments() throws IOException {
    MavenExecutionRequest request = session.getRequest();
    var words = new ArrayList<String>();
    words.add(
        "-Dmaven.repo.local="
            + new File(session.getLocalRepository().getBasedir()).getAbsolutePath());
    new TreeSet<>(request.getActiveProfiles()).forEach(id -> words.add("-P" + id));
    new TreeSet<>(request.getInactiveProfiles()).forEach(id -> words.add("-P!" + id));
    List<String> configured = todaysConfiguration();
    Properties user = session.getUserProperties();
    for (String name : new TreeSet<>(user.stringPropertyNames())) {
      String setting = name + "=" + user.getProperty(name);
      if (!NOT_PASSED_ON.matcher(name).matches() && !configured.contains(setting)) {
        words.add("-D" + setting);
      }
    }
    return words;
  }

  /** Another commit has its own {@code maven.config}, which may set other versions. */
  private List<String> todaysConfiguration() throws IOException {
    File root = session.getRequest().getMultiModuleProjectDirectory();
    Path file = new File(root, ".mvn/maven.config").toPath();
    return Files.isRegularFile(file)
        ? Pattern.compile("\\s+")
            .splitAsStream(Files.readString(file, ISO_8859_1))
            .map(word -> word.replaceFirst("^(-D|--define=)", ""))
            .map(word -> word.contains("=") ? word : word + "=true")
            .toList()
        : List.of();
  }
}
