package dev.solvi.launcher;

import dev.solvi.engine.internal.files.BaselinePaths;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.files.ReadableFiles;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;

/**
 * Writes the one jar that Spark runs. Its classes are solvi's alone. The module's files are mere
 * entries, which only a fork loads, so the project's libraries never meet Spark's.
 */
final class SparkBundle {
  static final String MAIN_CLASS = "dev.solvi.spark.internal.SparkMain";

  private final JarOutputStream out;
  private final Set<String> written = new HashSet<>();

  private SparkBundle(JarOutputStream out) {
    this.out = out;
  }

  /**
   * What goes into a bundle besides the files that its job names.
   *
   * @param solvi the jars of the driver and the tasks
   * @param files those that the code may read
   * @param sources the source folders of the build's other modules
   */
  record Extras(List<Path> solvi, List<Path> files, List<Path> sources) {}

  static void write(Path jar, SparkJob job, Extras extras) throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, MAIN_CLASS);
    try (var out =
        new JarOutputStream(
            new BufferedOutputStream(Files.newOutputStream(jar), 1 << 16), manifest)) {
      var bundle = new SparkBundle(out);
      for (Path library : extras.solvi()) {
        bundle.addClassesOf(library);
      }
      bundle.addModule(job, extras);
    }
  }

  private void addClassesOf(Path library) throws IOException {
    try (FileSystem jar = Files.isDirectory(library) ? null : FileSystems.newFileSystem(library)) {
      Path root = jar == null ? library : jar.getPath("/");
      for (Path file : below(root.resolve("dev"))) {
        add(root.relativize(file).toString().replace('\\', '/'), file);
      }
    }
  }

  private void addModule(SparkJob job, Extras extras) throws IOException {
    var bytes = new ByteArrayOutputStream();
    Wire.write(bytes, job);
    out.putNextEntry(new ZipEntry(SparkJob.ENTRY));
    bytes.writeTo(out);

    var named = new LinkedHashSet<Path>();
    Wire.read(
        new ByteArrayInputStream(bytes.toByteArray()),
        SparkJob.class,
        text -> {
          named.add(Path.of(text));
          return Path.of(text);
        });
    ModuleLayout layout = job.request().layout();
    // These hold much else, perhaps the baseline itself.
    List.of(layout.base(), layout.invokedIn(), layout.target(), job.workingFolder())
        .forEach(named::remove);
    layout.roots().forEach(named::remove);
    named.add(layout.base().resolve(ModuleLayout.ACCEPT_FILE));
    for (Path place : named) {
      mirror(place, file -> true);
    }
    var baseline = new BaselinePaths(job.diff().baseline().location());
    for (Path place : extras.files()) {
      for (Path file : ReadableFiles.below(place)) {
        if (!baseline.has(file)) {
          mirror(file, any -> true);
        }
      }
    }
    for (Path root : Stream.concat(layout.roots().stream(), extras.sources().stream()).toList()) {
      mirror(root, file -> isASource(root.relativize(file), layout));
    }
  }

  /** A resource folder may be the module's own, of which the build takes a few files. */
  private static boolean isASource(Path name, ModuleLayout layout) {
    return name.toString().matches("(?s).*\\.(java|kt|groovy|scala)")
        || layout.classes().stream().anyMatch(folder -> Files.isRegularFile(folder.resolve(name)));
  }

  private void mirror(Path place, Predicate<Path> wanted) throws IOException {
    for (Path file : below(place)) {
      if (wanted.test(file)) {
        add(SparkJob.FILES + SparkJob.mirrored(file.normalize().toString()), file);
      }
    }
  }

  private static List<Path> below(Path place) throws IOException {
    if (!Files.exists(place)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::exists).sorted().toList();
    }
  }

  private void add(String name, Path file) throws IOException {
    boolean folder = Files.isDirectory(file);
    if (written.add(name)) {
      out.setLevel(name.endsWith(".jar") ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
      out.putNextEntry(new ZipEntry(folder ? name + "/" : name));
      if (!folder) {
        Files.copy(file, out);
      }
      out.closeEntry();
    }
  }
}
