package dev.solvi.launcher;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.AgentJar;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.Request;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code java} to fork, the user's options for it, and the surroundings that it starts in. */
record Jvm(Path executable, List<String> options, UnitTestSetup setup) {
  private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC");
  private static final Pattern COMPILERS = Pattern.compile("-XX:[+-]?(Tiered|CompilationMode)");

  /**
   * A dump of the fork's memory would hold passwords and production data. An agent has no jar if
   * the plugin that names it has not run.
   */
  private static final Pattern NOT_FOR_THE_FORK =
      Pattern.compile("-XX:(\\+?HeapDump|ErrorFile=).*|-javaagent:(=.*)?");

  /**
   * A fork lives for seconds, and at HotSpot's defaults the optimising compiler takes half of them.
   * A platform that lacks that compiler refuses these options.
   */
  private static final List<String> LESS_INLINING =
      System.getProperty("java.vm.name").contains("Server VM")
          ? List.of("-XX:FreqInlineSize=60", "-XX:InlineSmallCode=600", "-XX:MaxInlineLevel=8")
          : List.of();

  /** Takes the JVM of the unit tests, with the {@code jvm} and {@code argLine} options on top. */
  static Jvm of(OptionValues options, BuildModule module) {
    // The store goal runs no code of the project, and none of the plugins that its tests rely on.
    UnitTestSetup setup =
        options.goal() == Goal.STORE ? module.unitTestSetup().bare() : module.unitTestSetup();
    Path java =
        options.getOr(
            Options.JVM,
            requireNonNullElse(setup.java(), Path.of(System.getProperty("java.home"))));
    if (Files.isDirectory(java)) {
      java = java.resolve("bin").resolve("java");
    }
    if (!Files.isExecutable(java) && !Files.isExecutable(Path.of(java + ".exe"))) {
      throw new LaunchException(
          "there is no java executable at " + java + "; check " + Options.JVM);
    }
    Map<String, String> properties = module.properties();
    List<String> own = ArgLine.parse(options.getOr(Options.ARG_LINE, ""), properties);
    var all = new ArrayList<>(ArgLine.parse(setup.argLine(), properties));
    all.removeIf(option -> NOT_FOR_THE_FORK.matcher(option).matches() || clashes(option, own));
    if (setup.assertions()) {
      all.add(0, "-ea");
    }
    all.addAll(own);
    return new Jvm(java, all, setup);
  }

  /** Returns the system properties that the user's build sets. */
  Map<String, String> properties() {
    var properties = new HashMap<String, String>();
    for (String option : options) {
      if (option.startsWith("-D")) {
        String[] parts = option.substring(2).split("=", 2);
        properties.put(parts[0], parts.length == 1 ? "" : parts[1]);
      }
    }
    properties.putAll(setup.properties());
    return properties;
  }

  /** The last of two options wins, except that a JVM takes one collector and each agent once. */
  private static boolean clashes(String option, List<String> later) {
    return COLLECTOR.matcher(option).matches()
        ? later.stream().anyMatch(COLLECTOR.asMatchPredicate())
        : option.matches("-(javaagent|agentlib|agentpath):.*") && later.contains(option);
  }

  /** Returns this JVM with the options that suit a goal. They come first, so the user's win. */
  Jvm tunedFor(Request.Goal goal) {
    var tuned = new ArrayList<>(options);
    if (goal.needsTheSolver()) {
      // From Java 24, loading Z3 is warned of unless it is allowed.
      tuned.add(0, "--enable-native-access=ALL-UNNAMED");
    } else if (goal instanceof Request.Test && !chooses(COLLECTOR)) {
      // One thread makes short-lived garbage, for which the others keep taking fresh memory.
      tuned.add(0, "-XX:+UseSerialGC");
    } else if (goal.isABatch() && !chooses(COLLECTOR)) {
      tuned.add(0, "-XX:+UseParallelGC");
    }
    if (goal instanceof Request.Test && !goal.isABatch() && !chooses(COMPILERS)) {
      tuned.add(0, "-XX:TieredStopAtLevel=1");
    }
    if (goal instanceof Request.Mutate) {
      // No mutant lives long enough to repay the optimising compiler.
      tuned.add(0, "-XX:TieredStopAtLevel=1");
      // JaCoCo's agent would report the mutants' coverage as the code's.
      tuned.removeIf(Jvm::isJacoco);
    }
    return new Jvm(executable, tuned, setup);
  }

  /** Whether the user gives such an option. A file of options may, so it counts as a choice too. */
  private boolean chooses(Pattern kind) {
    return Stream.concat(
            options.stream(),
            Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(
                    name ->
                        setup
                            .environment()
                            .getOrDefault(name, requireNonNullElse(System.getenv(name), ""))))
        .anyMatch(
            option ->
                kind.matcher(option).find()
                    || option.matches("(?s)@.*|.*-XX:(Flags|VMOptionsFile)=.*"));
  }

  boolean isDebugged() {
    return options.stream().anyMatch(Jvm::isADebugger);
  }

  static boolean isADebugger(String option) {
    return option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp");
  }

  static boolean isJacoco(String option) {
    return option.matches("(?i)-javaagent:[^=]*jacoco[^/\\\\=]*(=.*)?");
  }

  /** Returns what starts the worker, with its errors in its output. */
  ProcessBuilder process(List<Path> classPath, ForkFolder forkFolder, ModuleLayout layout)
      throws IOException {
    var process =
        new ProcessBuilder(command(classPath, forkFolder, layout))
            .directory(Files.createDirectories(setup.workingFolder()).toFile())
            .redirectErrorStream(true);
    setup.hiddenVariables().forEach(process.environment()::remove);
    process.environment().putAll(setup.environment());
    return process;
  }

  /** The option's path ends at an equals sign. Without the option, the fork attaches the agent. */
  private static List<String> agent(ForkFolder forkFolder) throws IOException {
    Path jar = AgentJar.write(forkFolder.folder().resolve("agent.jar"));
    return jar.toString().contains("=") ? List.of() : List.of("-javaagent:" + jar);
  }

  /**
   * The class path goes into a file in a folder, as it may be longer than a command line can be.
   */
  static String classPathArgument(List<Path> classPath, Path folder) throws IOException {
    String joined = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    return "@"
        + Files.writeString(
            folder.resolve("classpath"),
            "-cp \"" + joined.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n",
            Charset.forName(System.getProperty("native.encoding")));
  }

  private List<String> command(List<Path> classPath, ForkFolder forkFolder, ModuleLayout layout)
      throws IOException {
    var command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(LESS_INLINING);
    // The same answers on every machine. These come first, so that argLine can overrule them.
    Collections.addAll(
        command,
        "-Duser.timezone=UTC",
        "-Duser.language=en",
        "-Duser.country=US",
        "-Dfile.encoding=UTF-8");
    command.add("-XX:-OmitStackTraceInFastThrow");
    // A crash report quotes the command line and the memory, so it goes with the scratch folder.
    command.add("-XX:ErrorFile=" + forkFolder.folder().resolve("hs_err_%p.log"));
    command.add("-Dbasedir=" + layout.base());
    command.add("-D" + ForkFolder.STAGING + "=" + forkFolder.folder());
    command.addAll(agent(forkFolder));
    command.addAll(options);
    Collections.addAll(
        command,
        classPathArgument(classPath, forkFolder.folder()),
        ForkFolder.MAIN_CLASS,
        forkFolder.folder().toString());
    return command;
  }
}
