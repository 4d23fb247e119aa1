package dev.solvi.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The compiler of a {@link ToyBuild}, whose build file is a shell script. */
final class ToyCompiler implements CommitCompiler {
  final AtomicInteger runs = new AtomicInteger();
  final List<String> settings = new ArrayList<>();

  private final Path root;
  private final Map<String, String> failures = new ConcurrentHashMap<>();

  ToyCompiler(Path root) {
    this.root = root;
  }

  @Override
  public Path rootBuildFile(Path top) {
    return root.resolve("build.sh");
  }

  @Override
  public Path sharedTarget() {
    return root.resolve("target");
  }

  @Override
  public String module() {
    return "toy:shop";
  }

  @Override
  public List<String> settings() {
    return settings;
  }

  @Override
  public ProcessBuilder command(Path tree, Path buildFile, Path report, Path scratch) {
    runs.incrementAndGet();
    return new ProcessBuilder("sh", buildFile.toString(), report.toString(), tree.toString())
        .directory(buildFile.getParent().toFile());
  }

  @Override
  public List<String> causeIn(List<String> log) {
    return log;
  }

  @Override
  public Map<String, String> failures() {
    return failures;
  }
}
