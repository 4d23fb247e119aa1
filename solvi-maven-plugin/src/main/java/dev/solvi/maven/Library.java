package dev.solvi.maven;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;

/** One entry of a class path, with the coordinates that it came from. */
record Library(String group, String artifact, String version, Path file) {
  private static final Pattern NUMBERS = Pattern.compile("(\\d+)\\.(\\d+)(\\.\\d+)?");

  /** Returns those of the artifacts that belong on a class path. */
  static List<Library> all(Collection<Artifact> artifacts) {
    return artifacts.stream()
        .filter(
            artifact ->
                artifact.getFile() != null && artifact.getArtifactHandler().isAddedToClasspath())
        .map(
            a ->
                new Library(
                    a.getGroupId(), a.getArtifactId(), a.getBaseVersion(), a.getFile().toPath()))
        .toList();
  }

  String key() {
    return group + ":" + artifact;
  }

  /** Returns "2.13" for 2.13.4.2. */
  String line() {
    Matcher numbers = NUMBERS.matcher(version);
    return numbers.lookingAt() ? numbers.group(1) + "." + numbers.group(2) : version;
  }

  /** Returns "2.13.4" for 2.13.4.2, a fix that only one of a family's artifacts may have had. */
  String release() {
    Matcher numbers = NUMBERS.matcher(version);
    return numbers.lookingAt() && !version.contains("-rc") ? numbers.group() : version;
  }

  boolean isOlderThan(String otherLine) {
    return new ComparableVersion(line()).compareTo(new ComparableVersion(otherLine)) < 0;
  }
}
