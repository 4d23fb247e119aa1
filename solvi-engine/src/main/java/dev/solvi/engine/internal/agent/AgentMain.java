package dev.solvi.engine.internal.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The agent, which only keeps what the JVM gives it. It stands alone in its jar. */
public final class AgentMain {
  private static volatile @Nullable Instrumentation given;

  private AgentMain() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    given = instrumentation;
  }

  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    given = instrumentation;
  }

  public static @Nullable Instrumentation instrumentation() {
    return given;
  }

  /** Attaches a jar to the JVM with a process id, which no JVM may do to itself. */
  public static void main(String[] pidAndJar) throws ReflectiveOperationException {
    // By name, since a runtime without the module jdk.attach must still load this class.
    Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
    Object jvm = type.getMethod("attach", String.class).invoke(null, pidAndJar[0]);
    type.getMethod("loadAgent", String.class).invoke(jvm, pidAndJar[1]);
    type.getMethod("detach").invoke(jvm);
  }
}
