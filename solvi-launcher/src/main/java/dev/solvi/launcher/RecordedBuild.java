package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gets the build that a baseline's records name. A record is data, and that build's code will run.
 * So it can only pick a commit of this repository's history, or a release of this very module.
 */
record RecordedBuild(Launch launch) {
  private static final Pattern COMMIT = Pattern.compile(NamedBuild.GIT + "([0-9a-f]{7,64})");
  private static final Pattern RELEASE =
      Pattern.compile("([\\w.-]{1,100}):(\\d\\w{0,30}(?:[.+-]\\w{1,40}){0,8})");
  private static final Pattern SNAPSHOT = Pattern.compile(".*(SNAPSHOT|\\d{8}\\.\\d{6}-\\d+)");

  /**
   * Returns the first build that can be had of those in a note, such as {@code git:3f2a9c1
   * shop:1.4.0}.
   *
   * @throws LaunchException with the reasons, if none can
   */
  EarlierBuildFiles files(String note) throws IOException {
    var reasons = new ArrayList<String>();
    for (String word : note.split(" ", 2)) {
      Matcher commit = COMMIT.matcher(word);
      Matcher release = RELEASE.matcher(word);
      try {
        if (commit.matches()) {
          return withThisModule(commit(commit.group(1)));
        } else if (release.matches()) {
          return withThisModule(release(release.group(1), release.group(2)));
        }
      } catch (LaunchException e) {
        reasons.add(e.getMessage());
      }
    }
    throw new LaunchException(
        String.join(
            "; ",
            reasons.isEmpty() ? List.of("their note is neither a commit nor a version") : reasons));
  }

  private EarlierBuildFiles commit(String id) throws IOException {
    GitRepository git = GitRepository.around(launch.layout().base());
    // A branch or a tag may have a name that looks like an id.
    Optional<String> commit = git.commit(id).filter(found -> found.startsWith(id));
    if (commit.isEmpty() || !git.hasInItsHistory(commit.get())) {
      throw new LaunchException(
          "commit %s is not in the history of this %s"
              .formatted(
                  id.substring(0, 7),
                  git.isShallow() ? "shallow clone, so fetch all of it" : "repository"));
    }
    return new CommitBuild(launch.frontEnd(), git, commit.get(), id).files();
  }

  private EarlierBuildFiles release(String artifact, String version) throws IOException {
    if (!launch.frontEnd().artifacts().sharesItsVersion(artifact)) {
      throw new LaunchException("their version is that of another artifact");
    }
    if (SNAPSHOT.matcher(version).matches()) {
      throw new LaunchException(version + " is a snapshot, which may be any code");
    }
    if (launch.frontEnd().artifacts().isInstalledWork(version)) {
      throw new LaunchException(
          version
              + " is still this module's version, and what was installed as it may be any code");
    }
    return new NamedBuild(launch)
        .release(version)
        .orElseThrow(() -> new LaunchException("their note is no version"));
  }

  private EarlierBuildFiles withThisModule(EarlierBuildFiles build) {
    if (build.isEmpty()) {
      throw new LaunchException(launch.layout().name() + " was not found in " + build.label());
    }
    return build;
  }
}
