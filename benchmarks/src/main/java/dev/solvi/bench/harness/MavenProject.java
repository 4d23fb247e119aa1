package dev.solvi.bench.harness;

import dev.solvi.bench.orders.OrderReview;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A generated project under {@code target/projects} whose main code is the order review. */
public final class MavenProject {
  private static final Path SOURCES = Path.of("src/main/java");

  private final Path root;

  private MavenProject(Path root) {
    this.root = root;
  }

  /** Makes the project afresh, with solvi's plugin and its core. */
  public static MavenProject withSolvi(String name) throws IOException {
    return create(name, MavenProject.class, "solvi.pom.xml");
  }

  /** Makes the project afresh, with a POM that is a resource beside the {@code owner} class. */
  public static MavenProject create(String name, Class<?> owner, String pom) throws IOException {
    MavenProject project = withoutCode(name, owner, pom);
    try (Stream<Path> sources = Files.list(source(OrderReview.class).getParent())) {
      for (Path source : sources.toList()) {
        Files.copy(source, project.file(source.toString()));
      }
    }
    return project;
  }

  /** Makes such a project without the order review. */
  public static MavenProject withoutCode(String name, Class<?> owner, String pom)
      throws IOException {
    MavenProject project = empty(name);
    try (InputStream text = owner.getResourceAsStream(pom)) {
      Files.copy(text, project.file("pom.xml"));
    }
    return project;
  }

  /** Makes the project afresh from one of the examples, instead. */
  public static MavenProject copyOf(String name, Path example) throws IOException {
    MavenProject project = empty(name);
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file : files.filter(Files::isRegularFile).map(example::relativize).toList()) {
        if (!file.startsWith("target") && !file.toString().startsWith("prod.db")) {
          Files.copy(example.resolve(file), project.file(file.toString()));
        }
      }
    }
    return project;
  }

  private static MavenProject empty(String name) throws IOException {
    var project = new MavenProject(Path.of("target/projects", name).toAbsolutePath());
    project.delete("");
    // With a .mvn of its own, it does not take the JVM options of solvi's build.
    Files.createDirectories(project.root.resolve(".mvn"));
    return project;
  }

  /** Copies the source of one of the harness's classes among the project's tests. */
  public void addTest(Class<?> test) throws IOException {
    Files.copy(source(test), file("src/test/java/" + SOURCES.relativize(source(test))));
  }

  /** Copies the source of one of the harness's classes among the project's main code. */
  public void addMain(Class<?> type) throws IOException {
    Files.copy(source(type), file(source(type).toString()));
  }

  /** Replaces a text throughout the project's copy of a class. */
  public void edit(Class<?> type, String old, String replacement) throws IOException {
    Path file = file(source(type).toString());
    String code = Files.readString(file);
    if (!code.contains(old)) {
      throw new IllegalStateException(file + " does not contain " + old);
    }
    Files.writeString(file, code.replace(old, replacement));
  }

  /** Returns a path in the project, whose folder exists. */
  public Path file(String path) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return file;
  }

  /** Deletes a file or folder of the project, if it is there. */
  public void delete(String path) throws IOException {
    if (Files.exists(root.resolve(path))) {
      try (Stream<Path> files = Files.walk(root.resolve(path))) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  /** Runs Maven, which must succeed, and returns the seconds from its start to its exit. */
  public double mvn(List<String> arguments) throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of("mvn", "-B"));
    command.addAll(arguments);
    return time(command, file("build.log"));
  }

  /** Runs any command in the project as {@link #mvn} does, with its output in the log. */
  public double time(List<String> command, Path log) throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(String.join(" ", command) + " failed; see " + log);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static Path source(Class<?> type) {
    return SOURCES.resolve(type.getName().replace('.', '/') + ".java");
  }
}
