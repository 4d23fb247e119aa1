package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the libraries and the settings of the fork that an acceptance is bound to. */
final class LogicSourceFinder {
  /** Steer the build, and differ between a developer's command line and that of a CI server. */
  private static final Pattern OF_THE_BUILD =
      Pattern.compile(
          "(solvi|maven|aether|surefire|failsafe|jacoco|sonar|style|jansi|gpg|org\\.slf4j|https?"
              + "|javax\\.net|logging)\\..*|skip.*|.*[.-]skip|baseline|basedir|localRepository"
              + "|(it\\.)?test|argLine|revision|sha1|changelist|java\\.awt\\.headless"
              + "|java\\.io\\.tmpdir");

  /** Those of them that mean nothing to the code or to its JVM. */
  private static final Pattern OF_THE_BUILD_ALONE =
      Pattern.compile(
          "(solvi|maven|aether|surefire|failsafe|jacoco|sonar|style|jansi|gpg)\\..*|baseline|basedir|localRepository|argLine");

  private LogicSourceFinder() {}

  static boolean onlySteersTheBuild(String name) {
    return OF_THE_BUILD_ALONE.matcher(name).matches();
  }

  /** Whether a property or a variable is for the build, rather than for the code. */
  static boolean steersTheBuild(String name) {
    return OF_THE_BUILD.matcher(name).matches();
  }

  static LogicSources of(Launch launch) {
    BuildModule module = launch.module();
    Jvm jvm = Jvm.of(launch.options(), module);
    List<Path> siblings = module.siblings().modules();
    var libraries = new ArrayList<LogicSources.Dependency>();
    for (Library library : module.libraries()) {
      boolean released =
          !siblings.contains(library.file()) && !library.version().endsWith("SNAPSHOT");
      libraries.add(new LogicSources.Dependency(library.file(), released));
    }
    jvm.setup()
        .extraClassPath()
        .forEach(file -> libraries.add(new LogicSources.Dependency(file, false)));

    var variables = new TreeMap<>(jvm.setup().environment());
    variables.putAll(jvm.properties());
    variables.keySet().removeIf(LogicSourceFinder::steersTheBuild);
    return new LogicSources(
        libraries,
        variables.entrySet().stream()
            .map(each -> new Request.Property(each.getKey(), each.getValue()))
            .toList());
  }
}
