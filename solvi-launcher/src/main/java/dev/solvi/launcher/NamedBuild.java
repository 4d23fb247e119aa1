package dev.solvi.launcher;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the earlier build that {@code against} names, with its libraries and sources. */
record NamedBuild(Launch launch) {
  static final String GIT = "git:";

  /** Whether the option is left out, which is not the same as {@code false}. */
  boolean isUnset() {
    return launch.options().get(Options.AGAINST).isEmpty();
  }

  EarlierBuildFiles files() throws IOException {
    List<String> entries = launch.options().get(Options.AGAINST);
    if (entries.isEmpty() || entries.equals(List.of("false"))) {
      return EarlierBuildFiles.NONE;
    }
    var parts = new ArrayList<EarlierBuildFiles>();
    for (String entry : entries) {
      parts.add(entry.startsWith(GIT) ? commit(entry.substring(GIT.length())) : packaged(entry));
    }
    return parts.size() == 1 ? parts.get(0) : joined(parts);
  }

  private EarlierBuildFiles commit(String revision) throws IOException {
    EarlierBuildFiles build;
    try {
      GitRepository git = GitRepository.around(launch.layout().base());
      Optional<String> commit = git.commit(revision);
      if (commit.isEmpty()) {
        throw new LaunchException(unknownRevision(git));
      }
      build = new CommitBuild(launch.frontEnd(), git, commit.get(), revision).files();
    } catch (LaunchException e) {
      throw new LaunchException(
          "%s is %s%s, but %s".formatted(Options.AGAINST, GIT, revision, e.getMessage()), e);
    }
    if (build.isEmpty()) {
      String why = build.label() + " has no module " + launch.frontEnd().compiler().module();
      if (launch.reactor().isOnlyModule()) {
        throw new LaunchException(why + "; give its jar or classes folder as " + Options.AGAINST);
      }
      launch.warn("Going on without an earlier build, as " + why);
    }
    return build;
  }

  private static String unknownRevision(GitRepository git) throws IOException {
    return git.isShallow()
        ? "this clone is shallow and has no such commit; fetch the whole history, as with fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab"
        : "this repository has no such commit; name a branch, a tag or a commit, or run git fetch";
  }

  private EarlierBuildFiles packaged(String entry) throws IOException {
    Optional<Path> path = asPath(entry);
    if (path.isPresent() && Files.exists(path.get())) {
      List<Jar> nested = new PackagedBuild(path.get()).nestedLibraries(launch.frontEnd());
      var build = new EarlierBuildFiles(List.of(path.get()), List.of(), List.of(), entry);
      return withLibraries(
          build,
          nested.isEmpty()
              ? new PackagedBuild(path.get()).declaredLibraries(launch.frontEnd())
              : nested);
    }
    String problem =
        "%s names %s, which does not exist and is no version. For a commit, write %sREVISION"
            .formatted(Options.AGAINST, path.map(Path::toString).orElse(entry), GIT);
    return release(entry).orElseThrow(() -> new LaunchException(problem));
  }

  /** Returns a published build. The jars inside it, if any, are what it really ran on. */
  Optional<EarlierBuildFiles> release(String entry) throws IOException {
    Optional<EarlierBuildFiles> build = launch.frontEnd().artifacts().release(entry);
    if (build.isEmpty() || build.get().isEmpty()) {
      return build;
    }
    List<Jar> nested =
        new PackagedBuild(build.get().classes().get(0)).nestedLibraries(launch.frontEnd());
    return Optional.of(
        withLibraries(build.get(), nested.isEmpty() ? build.get().libraries() : nested));
  }

  /** The project's other modules among the jars count as its code. */
  private EarlierBuildFiles withLibraries(EarlierBuildFiles build, List<Jar> jars)
      throws IOException {
    var classes = new ArrayList<>(build.classes());
    var libraries = new ArrayList<Jar>();
    Set<String> taken = namesOf(classes);
    for (Jar jar : jars) {
      if (!launch.frontEnd().artifacts().isModule(jar.name())) {
        libraries.add(jar);
      } else if (taken.add(jar.name()) && !classes.contains(jar.file())) {
        classes.add(jar.file());
      }
    }
    return new EarlierBuildFiles(classes, libraries, build.sources(), build.label());
  }

  /** The first to have a library decides its version. A part that names none runs on today's. */
  private EarlierBuildFiles joined(List<EarlierBuildFiles> parts) throws IOException {
    List<Path> classes =
        parts.stream().flatMap(part -> part.classes().stream()).distinct().toList();
    var libraries = new ArrayList<Jar>();
    Set<String> taken = namesOf(classes);
    for (EarlierBuildFiles part : parts) {
      part.libraries().stream().filter(jar -> !taken.contains(jar.name())).forEach(libraries::add);
      part.libraries().forEach(jar -> taken.add(jar.name()));
    }
    if (!libraries.isEmpty() && parts.stream().anyMatch(part -> part.libraries().isEmpty())) {
      for (Library today : launch.module().libraries()) {
        if (!taken.contains(today.key()) && !launch.frontEnd().artifacts().isModule(today.key())) {
          libraries.add(new Jar(today.key(), today.version(), today.file()));
        }
      }
    }
    return new EarlierBuildFiles(
        classes,
        libraries,
        parts.stream().flatMap(part -> part.sources().stream()).distinct().toList(),
        parts.stream().map(EarlierBuildFiles::label).collect(joining(", ")));
  }

  private Set<String> namesOf(List<Path> places) throws IOException {
    var names = new HashSet<String>();
    for (Path place : places) {
      names.add(new PackagedBuild(place).identify(launch.module()).name());
    }
    return names;
  }

  /** On Windows no path has the colons of {@code group:artifact:version}. */
  private Optional<Path> asPath(String entry) {
    try {
      return Optional.of(launch.options().resolve(Options.AGAINST, entry));
    } catch (LaunchException noPath) {
      return Optional.empty();
    }
  }
}
