package dev.solvi.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Another JVM that runs {@link Application}, and whose lines of output are its acknowledgements.
 */
final class ChildJvm implements AutoCloseable {
  static final List<Path> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(Path::of)
          .toList();

  private final Path errors;
  private final Process process;
  private final BufferedReader output;

  /**
   * @param launcher a command that runs the rest of its arguments, or nothing
   * @param temp takes what a killed JVM leaves behind, such as SQLite's native library
   */
  ChildJvm(List<String> launcher, List<Path> classPath, Path temp, String... arguments)
      throws IOException {
    var command = new ArrayList<>(launcher);
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Djava.io.tmpdir=" + temp,
        "-cp",
        classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)),
        Application.class.getName());
    Collections.addAll(command, arguments);
    errors = Files.createTempFile(temp, "errors", ".txt");
    process =
        new ProcessBuilder(command).directory(temp.toFile()).redirectError(errors.toFile()).start();
    output = process.inputReader(UTF_8);
  }

  static ChildJvm start(Path temp, String... arguments) throws IOException {
    return new ChildJvm(List.of(), CLASS_PATH, temp, arguments);
  }

  /** Waits until the JVM is about to open its store, and lets it. */
  ChildJvm go() throws IOException {
    assertThat(nextLine()).isEqualTo(Application.READY);
    process.getOutputStream().close();
    return this;
  }

  String nextLine() throws IOException {
    String line = output.readLine();
    assertThat(line).as("the JVM's next line; it said: %s", Files.readString(errors)).isNotNull();
    return line;
  }

  /** Waits for a normal end, and returns the remaining lines. */
  List<String> finish() throws IOException, InterruptedException {
    List<String> lines = output.lines().toList();
    assertThat(process.waitFor())
        .as("the exit code; it said: %s", Files.readString(errors))
        .isZero();
    return lines;
  }

  /** Kills the JVM without warning, and returns the remaining lines. */
  List<String> kill() throws IOException, InterruptedException {
    assertThat(process.isAlive())
        .as("still running; it said: %s", Files.readString(errors))
        .isTrue();
    process.toHandle().destroyForcibly(); // the process's own method would discard its output
    process.waitFor();
    return output.lines().toList();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
