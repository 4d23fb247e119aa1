package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs a bundle through Spark's own {@code SparkSubmit}, in a JVM with Spark's class path. The
 * driver reports through a {@link ForkFolder}. It gets the credentials on its standard input, and
 * ends when that is closed.
 */
record SparkDriver(String master, Properties settings, List<Library> spark, FrontEnd frontEnd) {
  private static final String STANDALONE = "spark://";
  private static final int CONNECT_MILLIS = 10_000;

  /** Fetches Spark, unless the master cannot be reached, for which Spark would wait a minute. */
  static SparkDriver forMaster(String master, SparkOptions options) {
    Properties settings = options.settings();
    options.spark();
    if (master.startsWith(STANDALONE)
        && Stream.of(master.substring(STANDALONE.length()).split(",", -1))
            .noneMatch(SparkDriver::answers)) {
      throw new LaunchException(
          options
              .frontEnd()
              .syntax()
              .advice(
                  "no Spark master answers at %s. Check its address; for a cluster that this build cannot reach, use %s=submit",
                  master, Options.SPARK));
    }
    return new SparkDriver(master, settings, options.sparkLibraries(), options.frontEnd());
  }

  private static boolean answers(String address) {
    int colon = address.lastIndexOf(':');
    try (var socket = new Socket()) {
      socket.connect(
          new InetSocketAddress(
              address.substring(0, colon), Integer.parseInt(address.substring(colon + 1))),
          CONNECT_MILLIS);
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }

  /** Returns a result that has passed if all tallies are in their folder. */
  GoalResult run(Path bundle, SparkJob.Credentials credentials, Path tallies, SparkScratch scratch)
      throws IOException {
    ModuleLayout layout = frontEnd.module().layout();
    Path log = Files.createDirectories(layout.results()).resolve("spark.log");
    frontEnd.info("Running on " + master + "; Spark's log is in " + layout.onConsole(log));
    var reports = new ForkFolder(scratch.folder());
    Process process =
        scratch.start(
            new ProcessBuilder(command(bundle, tallies, scratch.folder()))
                .directory(layout.invokedIn().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile()));
    send(credentials, process.getOutputStream());
    try {
      int shown = 0;
      for (boolean ended = false; !ended; ) {
        ended = process.waitFor(250, TimeUnit.MILLISECONDS);
        List<String> notices = reports.notices();
        notices.subList(shown, notices.size()).forEach(frontEnd::info);
        shown = notices.size();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return GoalResult.broken("the build was interrupted");
    }
    return Files.exists(reports.outcome())
        ? Wire.read(reports.outcome(), GoalResult.class)
        : GoalResult.broken(
            "Spark's driver ended with exit code %s and no result; see %s"
                .formatted(process.exitValue(), layout.onConsole(log)));
  }

  private static void send(SparkJob.Credentials credentials, OutputStream in) {
    try {
      Wire.write(in, credentials);
    } catch (IOException ignored) {
      // The driver has ended without reading them, which the missing outcome will show.
    }
  }

  /** The settings go into a file, as they may be secret. */
  private List<String> command(Path bundle, Path tallies, Path folder) throws IOException {
    var all = new Properties();
    all.setProperty("spark.ui.enabled", "false");
    all.putAll(settings);
    all.setProperty("spark.submit.deployMode", "client");
    all.setProperty("spark.local.dir", folder.toString());
    Path file = folder.resolve("spark.properties");
    try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
      all.store(out, null);
    }
    String classPath = Jvm.classPathArgument(spark.stream().map(Library::file).toList(), folder);
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(moduleOptions());
    // It only hands out tasks and writes their results down.
    Collections.addAll(command, "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder);
    command.add("-Xmx" + all.getProperty("spark.driver.memory", "1g").replaceFirst("(?i)b$", ""));
    Collections.addAll(command, classPath, "org.apache.spark.deploy.SparkSubmit");
    Collections.addAll(command, "--master", master, "--properties-file", file.toString());
    Collections.addAll(command, "--load-spark-defaults", bundle.toUri().toString());
    Collections.addAll(
        command, SparkJob.FOR_A_BUILD, folder.toString(), "file:" + tallies.toUri().getPath());
    return command;
  }

  /** Asks the Spark in use, since these differ between its versions. */
  private List<String> moduleOptions() throws IOException {
    var urls = new ArrayList<URL>();
    for (Library library : spark) {
      if (library.artifact().startsWith("spark-launcher")) {
        urls.add(library.file().toUri().toURL());
      }
    }
    try (var loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
      return List.of(
          (String[])
              loader
                  .loadClass("org.apache.spark.launcher.JavaModuleOptions")
                  .getMethod("defaultModuleOptionArray")
                  .invoke(null));
    } catch (ReflectiveOperationException e) {
      throw new LaunchException(
          "solvi cannot start this version of Spark; set " + Options.SPARK_VERSION, e);
    }
  }
}
