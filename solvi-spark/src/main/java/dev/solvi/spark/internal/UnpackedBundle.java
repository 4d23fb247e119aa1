package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.launcher.SparkJob;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * A bundle's files on this machine. They lie below a root as they did below the build machine's, so
 * relative paths, and with them the digests of the logic, stay the same.
 *
 * @param job with its paths moved there
 */
record UnpackedBundle(Path root, SparkJob job) {
  private static @Nullable UnpackedBundle ofThisJvm;

  /** Unpacks the bundle that this class came in, once for all of an executor's tasks. */
  static synchronized UnpackedBundle ofThisJvm(SparkConf conf) throws IOException {
    if (ofThisJvm == null) {
      ofThisJvm = of(ownJar(), PrivateFolder.in(conf).path());
    }
    return ofThisJvm;
  }

  private static Path ownJar() throws IOException {
    try {
      return Path.of(
          UnpackedBundle.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  static UnpackedBundle of(Path bundle, Path root) throws IOException {
    try (var jar = new ZipFile(bundle.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith(SparkJob.FILES)) {
          unpack(jar, entry, below(root, entry.getName().substring(SparkJob.FILES.length())));
        }
      }
      var originals = new TreeMap<Path, String>();
      SparkJob job =
          Wire.read(
              jar.getInputStream(jar.getEntry(SparkJob.ENTRY)),
              SparkJob.class,
              original -> {
                Path moved = below(root, SparkJob.mirrored(original));
                originals.putIfAbsent(moved, original);
                return moved;
              });
      Path base = Files.createDirectories(job.request().layout().base());
      return new UnpackedBundle(
          root, withSettings(job, mover(originals.getOrDefault(base, base.toString()), base)));
    }
  }

  private static Path below(Path root, String name) {
    Path path = root.resolve(name).normalize();
    if (!path.startsWith(root)) {
      throw new DiffStopped("the bundle is damaged: one of its paths leaves its folder");
    }
    return path;
  }

  private static void unpack(ZipFile jar, ZipEntry entry, Path file) throws IOException {
    Files.createDirectories(entry.isDirectory() ? file : file.getParent());
    if (!entry.isDirectory()) {
      try (InputStream in = jar.getInputStream(entry)) {
        Files.copy(in, file);
      }
    }
  }

  /** Returns what replaces the module's folder wherever a path in a setting starts with it. */
  private static UnaryOperator<String> mover(String from, Path to) {
    Pattern path = Pattern.compile("(^|[=:,;\\s]|file://)" + Pattern.quote(from) + "(?![\\w.-])");
    return text -> path.matcher(text).replaceAll("$1" + Matcher.quoteReplacement(to.toString()));
  }

  private static SparkJob withSettings(SparkJob job, UnaryOperator<String> move) {
    UnaryOperator<List<Request.Property>> moveAll =
        all ->
            all.stream()
                .map(it -> new Request.Property(it.name(), move.apply(it.value())))
                .toList();
    var environment = new TreeMap<>(job.environment());
    environment.replaceAll((name, value) -> move.apply(value));
    Request request = job.request();
    LogicSources logic = job.diff().logic();
    return new SparkJob(
        request.with(
            job.diff().withLogic(logic.withVariables(moveAll.apply(logic.variables()))),
            moveAll.apply(request.properties())),
        job.classPath(),
        job.options().stream().map(move).toList(),
        job.agents().stream()
            .map(it -> new SparkJob.Agent(it.jar(), move.apply(it.arguments())))
            .toList(),
        environment,
        job.workingFolder(),
        job.javaRelease(),
        job.withheld(),
        job.readBack());
  }
}
