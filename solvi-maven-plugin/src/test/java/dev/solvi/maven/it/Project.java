package dev.solvi.maven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/**
 * A project of {@code src/it}, as its {@code verify.groovy} sees it. The invoker runs the first
 * build. The script runs the others, so that each command stands next to what it must do.
 */
public final class Project {
  private final Path base;
  private final Path logs;
  private final Maven maven;
  private final Map<String, String> environment = new HashMap<>();
  private int builds = 1;

  /** Takes the script's {@code binding.variables}. */
  public Project(Map<String, ?> script) throws IOException {
    base = Path.of(script.get("basedir").toString());
    logs = Files.createDirectories(base.resolve("later-builds"));
    maven = new Maven(script, logs);
  }

  public Log firstBuild() throws IOException {
    return read(base.resolve("build.log"));
  }

  /** Runs a command, written as for a shell, that must succeed. */
  public Log passes(String command) throws Exception {
    return run(command, true);
  }

  /** Runs a command that must fail, and without a stack trace. */
  public Log fails(String command) throws Exception {
    return run(command, false).says("BUILD FAILURE").omits("\tat ");
  }

  /** Starts a command without waiting for it. */
  public Process start(String command) throws Exception {
    List<String> words = List.of(CommandLineUtils.translateCommandline(command));
    assertThat(words).startsWith("mvn");
    builds++;
    return maven
        .with(words.subList(1, words.size()), environment)
        .directory(base.toFile())
        .redirectErrorStream(true)
        .redirectOutput(latestLog().toFile())
        .start();
  }

  /** Sets a variable for the builds that follow. */
  public void export(String name, String value) {
    environment.put(name, value);
  }

  public File file(String path) {
    return base.resolve(path).toFile();
  }

  /** Replaces a text that the file has exactly once. */
  public void edit(String path, String from, String to) throws IOException {
    String text = Files.readString(base.resolve(path));
    assertThat(text).containsOnlyOnce(from);
    Files.writeString(base.resolve(path), text.replace(from, to));
  }

  /** Returns the content of test.json. */
  public Object results() throws IOException {
    return results(".");
  }

  public Object results(String module) throws IOException {
    return new ObjectMapper().readValue(file(module + "/target/solvi/test.json"), Object.class);
  }

  private Log run(String command, boolean success) throws Exception {
    Process process = start(command);
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
    } finally {
      process.destroyForcibly();
    }
    Log log = read(latestLog());
    assertThat(process.exitValue() == 0)
        .as("%s succeeds; it printed%n%s", command, log.text())
        .isEqualTo(success);
    return log;
  }

  private Path latestLog() {
    return logs.resolve(builds + ".log");
  }

  private static Log read(Path log) throws IOException {
    return new Log(new String(Files.readAllBytes(log), UTF_8));
  }
}
