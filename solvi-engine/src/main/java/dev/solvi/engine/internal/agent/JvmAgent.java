package dev.solvi.engine.internal.agent;

import dev.solvi.engine.internal.protocol.AgentJar;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lets the engine change classes in this JVM. The fork starts with the agent. Any other JVM, such
 * as that of the unit tests, has it attached when it is first needed.
 *
 * <p>Transformers are added as able to retransform. The JVM calls those last, so JaCoCo's agent
 * sees each class as it is on disk.
 */
public final class JvmAgent {
  private static final long ATTACH_SECONDS = 60;
  private static boolean triedToAttach;

  private JvmAgent() {}

  /** Returns the agent if this JVM has it already. */
  public static Optional<Instrumentation> ifPresent() {
    try {
      // The JVM loads an agent with this loader, which need not be the engine's.
      Class<?> main = Class.forName(AgentJar.MAIN_CLASS, true, ClassLoader.getSystemClassLoader());
      return Optional.ofNullable((Instrumentation) main.getMethod("instrumentation").invoke(null));
    } catch (ReflectiveOperationException absent) {
      return Optional.empty();
    }
  }

  /** Returns the agent, attaching it if need be; nothing if this JVM does not allow that. */
  public static synchronized Optional<Instrumentation> get() {
    if (!triedToAttach && ifPresent().isEmpty()) {
      triedToAttach = true;
      attach();
    }
    return ifPresent();
  }

  /**
   * Adds a transformer for the rest of this JVM's life, and applies it to those of the loaded
   * classes that match.
   *
   * @return false if there is no agent to be had
   */
  public static boolean install(ClassFileTransformer transformer, Predicate<Class<?>> loaded) {
    Optional<Instrumentation> agent = get();
    agent.ifPresent(it -> addTransformer(it, transformer));
    retransform(loaded);
    return agent.isPresent();
  }

  /** Adds a transformer. Each class that is preloaded either is loaded by now, or will pass it. */
  public static void addTransformer(Instrumentation agent, ClassFileTransformer transformer) {
    ClassPreloader.betweenClasses(() -> agent.addTransformer(transformer, true));
  }

  /** Has the transformers see those of the loaded classes that match, if there is an agent. */
  public static void retransform(Predicate<Class<?>> loaded) {
    Instrumentation agent = ifPresent().orElse(null);
    if (agent == null) {
      return;
    }
    List<Class<?>> types =
        Stream.<Class<?>>of(agent.getAllLoadedClasses())
            .filter(type -> agent.isModifiableClass(type) && loaded.test(type))
            .toList();
    for (Class<?> type : types) {
      try {
        agent.retransformClasses(type);
      } catch (UnmodifiableClassException | LinkageError | InternalError ignored) {
        // It has failed to link or to initialise, so none of its code can run.
      }
    }
  }

  private static void attach() {
    try {
      Path jar = AgentJar.write(Files.createTempFile("solvi-agent", ".jar"));
      jar.toFile().deleteOnExit();
      var command =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx32m",
                  "-cp",
                  jar.toString(),
                  AgentJar.MAIN_CLASS,
                  Long.toString(ProcessHandle.current().pid()),
                  jar.toString())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD);
      // These may name a debugger's port, which is taken, or a larger heap.
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
          .forEach(command.environment()::remove);
      Process process = command.start();
      if (!process.waitFor(ATTACH_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
    } catch (IOException ignored) {
      // The caller finds that there is no agent.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
