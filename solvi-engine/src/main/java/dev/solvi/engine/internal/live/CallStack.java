package dev.solvi.engine.internal.live;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What a thread's stack tells of whose work it is doing.
 *
 * @param frames the innermost first
 * @param loader finds the files of the project's classes
 */
record CallStack(List<StackTraceElement> frames, ClassLoader loader) {
  private static final Pattern JDK = prefixes("java.", "javax.", "jdk.", "sun.", "com.sun.");
  private static final String HOOKS = CallStack.class.getPackageName() + ".";

  private static final Pattern SOLVI =
      Pattern.compile(
          "dev\\.solvi\\.(internal\\.(store|delivery)|engine\\.internal\\.(worker|diff|source))\\.");

  /** Their own threads keep connections or containers alive, and carry no input. */
  private static final Pattern UPKEEP =
      prefixes(
          "com.zaxxer.hikari.",
          "org.apache.commons.pool2.",
          "org.apache.tomcat.jdbc.pool.",
          "com.mchange.",
          "io.agroal.",
          "com.mongodb.internal.connection.DefaultServerMonitor",
          "org.testcontainers.",
          "org.jacoco.");

  private static final Pattern TEST_RUNNERS =
      prefixes(
          "org.junit.",
          "org.testng.",
          "org.apache.maven.surefire.",
          "org.gradle.",
          "com.intellij.",
          "org.eclipse.jdt.");

  private static final Pattern LOGGING =
      prefixes(
          "ch.qos.logback.core.",
          "net.logstash.logback.",
          "org.apache.logging.log4j.core.",
          "org.apache.log4j.",
          "java.util.logging.");

  /** These also wrap the application's own calls, so they count only as the owners of a thread. */
  private static final Pattern METRICS =
      prefixes("io.micrometer.core.instrument.push.", "io.opentelemetry.sdk.", "zipkin2.reporter.");

  /** They use a socket or a process only to look at this JVM or machine. */
  private static final Pattern INTROSPECTION =
      prefixes(
          "sun.nio.ch.PipeImpl",
          "sun.nio.ch.SinkChannelImpl",
          "sun.nio.ch.SourceChannelImpl",
          "sun.tools.attach.",
          "net.bytebuddy.agent.",
          "org.sqlite.util.",
          "com.sun.jna.Native");

  private static final Pattern DATABASE_CLIENTS =
      Pattern.compile("org\\.postgresql\\.|org\\.h2\\.|com\\.mysql\\.|[\\w.]*\\.(jdbc|r2dbc)\\.");

  static CallStack here(@Nullable ClassLoader loader) {
    return of(Thread.currentThread(), loader);
  }

  static CallStack of(Thread thread, @Nullable ClassLoader loader) {
    return new CallStack(
        Stream.of(thread.getStackTrace())
            .filter(frame -> !frame.getClassName().startsWith(HOOKS))
            .toList(),
        requireNonNullElse(
            loader != null ? loader : thread.getContextClassLoader(),
            ClassLoader.getSystemClassLoader()));
  }

  /** Returns the innermost line of the project, or an empty text. */
  String location() {
    return frames.stream()
        .filter(this::isTheProjects)
        .findFirst()
        .map(
            frame ->
                requireNonNullElse(frame.getFileName(), frame.getClassName())
                    + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : ""))
        .orElse("");
  }

  boolean isInitialisingAProjectClass() {
    return frames.stream()
        .anyMatch(
            frame -> frame.getMethodName().equals(ClassTrees.INITIALISER) && isTheProjects(frame));
  }

  boolean isSolvisOwn() {
    return startsIn(SOLVI);
  }

  boolean isUpkeep() {
    return startsIn(UPKEEP);
  }

  /** Whether it has only the JDK's frames, as a thread of JMX or of its HTTP client has. */
  boolean isTheJdksOwn() {
    return outermost().isEmpty();
  }

  boolean isATestRunners() {
    return has(TEST_RUNNERS);
  }

  boolean isLoggingOrMetrics() {
    return has(LOGGING) || startsIn(METRICS);
  }

  boolean isIntrospecting() {
    return has(INTROSPECTION);
  }

  boolean isInADatabaseClient() {
    return has(DATABASE_CLIENTS);
  }

  boolean isAddingAWorker() {
    return isIn("java.util.concurrent.ThreadPoolExecutor", "addWorker");
  }

  boolean isShuttingDown() {
    return isIn("java.lang.ApplicationShutdownHooks", "runHooks");
  }

  boolean isLookingUpAnAddress() {
    return isIn("java.net.InetAddress", "getHostFromNameService");
  }

  /** Whether a timer set it going: a periodic task, or a thread that sleeps between its rounds. */
  boolean isOnATimer() {
    return isIn("java.util.concurrent.FutureTask", "runAndReset")
        || isIn("java.util.TimerThread", "mainLoop")
        || outermost().filter(this::sleeps).isPresent();
  }

  boolean isAScheduledTask() {
    return isIn("java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask", "run");
  }

  private boolean sleeps(StackTraceElement frame) {
    return ClassTrees.bytes(loader, fileOf(frame)).map(ClassTrees::read).stream()
        .flatMap(type -> type.methods.stream())
        .filter(method -> method.name.equals(frame.getMethodName()))
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .anyMatch(each -> each instanceof MethodInsnNode call && call.name.equals("sleep"));
  }

  private boolean isTheProjects(StackTraceElement frame) {
    if (isIn(JDK, frame) || frame.getClassName().startsWith("dev.solvi.")) {
      return false;
    }
    URL file = loader.getResource(fileOf(frame));
    return file != null && file.getProtocol().equals("file");
  }

  private static String fileOf(StackTraceElement frame) {
    return frame.getClassName().replace('.', '/') + ".class";
  }

  private Optional<StackTraceElement> outermost() {
    return frames.stream().filter(frame -> !isIn(JDK, frame)).reduce((inner, outer) -> outer);
  }

  private boolean startsIn(Pattern classes) {
    return outermost().filter(frame -> isIn(classes, frame)).isPresent();
  }

  private boolean has(Pattern classes) {
    return frames.stream().anyMatch(frame -> isIn(classes, frame));
  }

  private boolean isIn(String className, String method) {
    return frames.stream()
        .anyMatch(
            frame ->
                frame.getClassName().equals(className) && frame.getMethodName().equals(method));
  }

  private static boolean isIn(Pattern classes, StackTraceElement frame) {
    return classes.matcher(frame.getClassName()).lookingAt();
  }

  private static Pattern prefixes(String... names) {
    return Pattern.compile(String.join("|", names).replace(".", "\\."));
  }
}
