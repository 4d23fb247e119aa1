package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.FileVisitOption.FOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Compiles a commit aside, once for all modules, and keeps only its classes and sources. */
final class CommitBuild implements EarlierBuildCache.Maker {
  private static final String REPORT = "report.tsv";

  /** A line of the report that {@link CommitCompiler#command} describes. */
  private record Part(String module, String kind, String name, String version, Path path) {}

  private final FrontEnd frontEnd;
  private final CommitCompiler compiler;
  private final GitRepository git;
  private final String commit;
  private final String label;
  private final Path buildFile;
  private final EarlierBuildCache cache;
  private final String key;

  /** Takes a commit's full id, and the revision by which it was asked for. */
  CommitBuild(FrontEnd frontEnd, GitRepository git, String commit, String revision)
      throws IOException {
    String abbreviated = commit.substring(0, 7);
    this.frontEnd = frontEnd;
    this.compiler = frontEnd.compiler();
    this.git = git;
    this.commit = commit;
    this.label =
        commit.startsWith(revision) ? "commit " + abbreviated : revision + " (" + abbreviated + ")";
    this.buildFile = git.top().relativize(compiler.rootBuildFile(git.top()).toRealPath());
    this.cache = new EarlierBuildCache(compiler.sharedTarget());
    var inputs = new ArrayList<>(List.of(commit, buildFile.toString()));
    inputs.addAll(compiler.settings());
    this.key = abbreviated + "-" + EarlierBuildCache.key(inputs);
  }

  /**
   * Returns this module's part of the build, which is empty if the commit has no such module.
   *
   * @throws LaunchException if it cannot be built
   */
  EarlierBuildFiles files() throws IOException {
    Path entry = cache.get(key, this);
    var classes = new ArrayList<Path>();
    var libraries = new ArrayList<EarlierBuildFiles.Jar>();
    var sources = new ArrayList<Path>();
    for (Part part : read(entry)) {
      Path path = kept(entry, part);
      if (part.module().equals(compiler.module())) {
        switch (part.kind()) {
          case "classes" -> classes.add(path);
          case "sources" -> sources.add(path);
          default -> libraries.add(new EarlierBuildFiles.Jar(part.name(), part.version(), path));
        }
      }
    }
    return new EarlierBuildFiles(classes, libraries, sources, label);
  }

  @Override
  public boolean isUsable(Path entry) throws IOException {
    return Files.exists(entry.resolve(REPORT))
        && read(entry).stream().allMatch(part -> Files.exists(kept(entry, part)));
  }

  @Override
  public void make(Path entry, Path scratch) throws IOException {
    String failure = compiler.failures().get(key);
    if (failure != null) {
      throw new LaunchException(failure);
    }
    frontEnd.info("Building " + label + " aside, once");
    try {
      Path tree = scratch.resolve("tree");
      compile(tree, entry.resolve(REPORT), scratch);
      for (Part part : read(entry)) {
        if (!part.path().isAbsolute()) {
          copy(tree.resolve(part.path()), kept(entry, part));
        }
      }
    } catch (LaunchException e) {
      failure = label + " cannot be built: " + e.getMessage();
      compiler.failures().put(key, failure);
      throw new LaunchException(failure, e);
    }
  }

  private void compile(Path tree, Path report, Path scratch) throws IOException {
    List<CommitExport.Gap> gaps = CommitExport.write(git, commit, tree);
    List<CommitExport.Gap> needed =
        gaps.stream().filter(CommitExport.Gap::isInMainSources).toList();
    if (!needed.isEmpty()) {
      throw new LaunchException(lacking(needed));
    }
    if (!gaps.isEmpty()) {
      frontEnd.warn("For " + label + ", " + lacking(gaps));
    }
    if (buildFile.startsWith("..") || !Files.exists(tree.resolve(buildFile))) {
      throw new LaunchException("it has no " + buildFile + "; name a commit that has this project");
    }
    Path log = cache.log(key);
    ProcessBuilder command = compiler.command(tree, tree.resolve(buildFile), report, scratch);
    GitRepository.LOCATING_VARIABLES.forEach(command.environment()::remove);
    command.redirectErrorStream(true).redirectOutput(log.toFile());
    try (var build = new ChildProcess(command)) {
      if (build.exitCode() != 0 || !Files.exists(report)) {
        throw new LaunchException(whyItFailed(log, tree));
      }
    }
    Files.move(log, report.resolveSibling("build.log"));
  }

  private static String lacking(List<CommitExport.Gap> gaps) {
    return "this clone lacks "
        + gaps.get(0)
        + (gaps.size() > 1 ? " and " + (gaps.size() - 1) + " more" : "");
  }

  private String whyItFailed(Path log, Path tree) throws IOException {
    String text = new String(Files.readAllBytes(log), UTF_8).replace(tree + File.separator, "");
    return compiler.causeIn(text.lines().toList()).stream()
        .map(line -> "\n  " + line)
        .collect(joining("", "see " + frontEnd.module().layout().onConsole(log), ""));
  }

  private static List<Part> read(Path entry) throws IOException {
    return Files.readAllLines(entry.resolve(REPORT)).stream()
        .map(line -> line.split("\t", 5))
        .map(field -> new Part(field[0], field[1], field[2], field[3], Path.of(field[4])))
        .toList();
  }

  private static Path kept(Path entry, Part part) {
    return entry.resolve("files").resolve(part.path());
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from, FOLLOW_LINKS)) {
      for (Path path : all.toList()) {
        Path inside = from.relativize(path);
        Path copy = to.resolve(inside);
        if (!inside.startsWith(".git") && Files.exists(path) && !Files.exists(copy)) {
          Files.createDirectories(copy.resolve("..").normalize());
          Files.copy(path, copy);
        }
      }
    }
  }
}
