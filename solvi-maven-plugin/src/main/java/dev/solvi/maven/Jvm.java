package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkFolder;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.toolchain.Toolchain;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.jspecify.annotations.Nullable;

/** The {@code java} to fork, and the user's options for it. */
record Jvm(Path executable, List<String> options) {
  /**
   * A fork lives for seconds, and at HotSpot's defaults the optimising compiler takes half of them.
   * A platform that lacks that compiler refuses these options.
   */
  private static final List<String> LESS_INLINING =
      System.getProperty("java.vm.name").contains("Server VM")
          ? List.of("-XX:FreqInlineSize=60", "-XX:InlineSmallCode=600", "-XX:MaxInlineLevel=8")
          : List.of();

  /** Takes the {@code jvm} parameter, else the toolchain, else the JVM that runs Maven. */
  static Jvm of(
      Settings settings,
      @Nullable String jvm,
      @Nullable Toolchain toolchain,
      @Nullable String argLine)
      throws MojoFailureException {
    String configured = settings.text("jvm", jvm);
    String fromToolchain = toolchain == null ? null : toolchain.findTool("java");
    Path java =
        configured != null
            ? settings.path("jvm", configured)
            : Path.of(requireNonNullElse(fromToolchain, System.getProperty("java.home")));
    if (Files.isDirectory(java)) {
      java = java.resolve("bin").resolve("java");
    }
    if (!Files.isExecutable(java) && !Files.isExecutable(Path.of(java + ".exe"))) {
      throw new MojoFailureException(
          "there is no java executable at " + java + "; check solvi.jvm");
    }
    return new Jvm(
        java,
        split(
            settings.expand(requireNonNullElse(settings.text("argLine", argLine), "@{argLine}"))));
  }

  private static List<String> split(String argLine) throws MojoFailureException {
    try {
      return List.of(CommandLineUtils.translateCommandline(argLine.replaceAll("\\s", " ")));
    } catch (Exception e) {
      throw new MojoFailureException("argLine has a quote that is never closed", e);
    }
  }

  /**
   * Leaves out JaCoCo's agent, which would report the mutants' coverage. No mutant lives long
   * enough to repay the optimising compiler, so that is off unless the user's options say
   * otherwise.
   */
  Jvm forMutants() {
    return new Jvm(
        executable,
        Stream.concat(
                Stream.of("-XX:TieredStopAtLevel=1"),
                options.stream()
                    .filter(
                        option -> !option.matches("(?i)-javaagent:[^=]*jacoco[^/\\\\=]*(=.*)?")))
            .toList());
  }

  /**
   * Returns this JVM with the collector that suits a long batch, unless the user has chosen one.
   */
  Jvm forABatch() {
    boolean chosen =
        Stream.concat(
                options.stream(),
                Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                    .map(name -> requireNonNullElse(System.getenv(name), "")))
            .anyMatch(
                option -> option.matches("(?s)@.*|.*-XX:(\\+Use\\w+GC|Flags=|VMOptionsFile=).*"));
    return chosen
        ? this
        : new Jvm(
            executable, Stream.concat(Stream.of("-XX:+UseParallelGC"), options.stream()).toList());
  }

  /** From Java 24, loading Z3 is warned of unless it is allowed. */
  Jvm forTheSolver() {
    return new Jvm(
        executable,
        Stream.concat(Stream.of("--enable-native-access=ALL-UNNAMED"), options.stream()).toList());
  }

  boolean isDebugged() {
    return options.stream()
        .anyMatch(option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));
  }

  /**
   * Returns the command that starts the worker. The class path goes into a file in the exchange
   * folder, as it may be longer than a command line can be.
   */
  List<String> command(List<Path> classPath, ForkFolder exchange, ModuleLayout layout)
      throws IOException {
    String joined = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    Path arguments =
        Files.writeString(
            exchange.folder().resolve("classpath"),
            "-cp \"" + joined.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n",
            Charset.forName(System.getProperty("native.encoding")));
    var command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(LESS_INLINING);
    // The same answers on every machine. These come first, so that argLine can overrule them.
    Collections.addAll(
        command,
        "-Duser.timezone=UTC",
        "-Duser.language=en",
        "-Duser.country=US",
        "-Dfile.encoding=UTF-8");
    Collections.addAll(
        command,
        "-XX:-OmitStackTraceInFastThrow",
        "-XX:ErrorFile=" + layout.results().resolve("hs_err_%p.log"));
    command.add("-Dbasedir=" + layout.base());
    command.add("-D" + ForkFolder.STAGING + "=" + exchange.folder());
    command.addAll(options);
    Collections.addAll(
        command, "@" + arguments, ForkFolder.MAIN_CLASS, exchange.folder().toString());
    return command;
  }
}
