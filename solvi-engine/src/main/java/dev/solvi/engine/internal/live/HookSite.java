package dev.solvi.engine.internal.live;

import static dev.solvi.engine.internal.live.HookEvent.CONNECT;
import static dev.solvi.engine.internal.live.HookEvent.FUTURE_STARTED;
import static dev.solvi.engine.internal.live.HookEvent.LOOK_UP;
import static dev.solvi.engine.internal.live.HookEvent.LOOK_UP_ADDRESS;
import static dev.solvi.engine.internal.live.HookEvent.READ;
import static dev.solvi.engine.internal.live.HookEvent.SEND;
import static dev.solvi.engine.internal.live.HookEvent.START_PROCESS;
import static dev.solvi.engine.internal.live.HookEvent.TASK_ENDED;
import static dev.solvi.engine.internal.live.HookEvent.TASK_HANDED_OVER;
import static dev.solvi.engine.internal.live.HookEvent.TASK_TAKEN;
import static dev.solvi.engine.internal.live.HookEvent.THREAD_STARTS;
import static dev.solvi.engine.internal.live.HookEvent.USE_DATABASE;
import static dev.solvi.engine.internal.live.HookEvent.WRITE;
import static java.util.Map.entry;

import java.util.List;
import java.util.Map;

/**
 * Methods of one class that report an event.
 *
 * @param methods a regular expression for the start of a name with its descriptor
 */
record HookSite(String methods, Passed passed, HookEvent event) {
  /** Which object is reported, and when. */
  enum Passed {
    /** The receiver, on entry. */
    THIS,
    /** The first argument, on entry. */
    ARGUMENT,
    /** The argument after two longs, on entry. */
    TARGET,
    /** The result, on return. */
    RESULT,
    /** A {@code Runnable}, before the method runs it. */
    RUNNABLE
  }

  private static final String URL = "\\(Ljava/lang/String;";

  private static final List<HookSite> CONNECTION =
      List.of(self("(createStatement|prepareStatement|prepareCall|commit)\\(", USE_DATABASE));
  private static final List<HookSite> STATEMENT = List.of(self("execute", USE_DATABASE));

  private static final Map<String, List<HookSite>> BY_CLASS =
      Map.ofEntries(
          in("java/net/Socket", self("connect\\(", CONNECT)),
          in("sun/nio/ch/NioSocketImpl", self("write\\(", WRITE), self("read\\(", READ)),
          in(
              "sun/nio/ch/SocketChannelImpl",
              self("(connect|blockingConnect)\\(", CONNECT),
              self("(write|blockingWriteFully)\\(", WRITE),
              self("(read|blockingRead)\\(", READ)),
          in(
              "sun/nio/ch/AsynchronousSocketChannelImpl",
              self("connect\\(", CONNECT),
              self("write\\(Z", WRITE),
              self("read\\(Z", READ)),
          in(
              "sun/nio/ch/DatagramChannelImpl",
              self("(send\\(Ljava/nio|blockingSend\\(|write\\()", SEND),
              self("(receive\\(Ljava/nio/ByteBuffer;\\)|blockingReceive\\(|read\\()", READ)),
          in(
              "sun/nio/ch/FileChannelImpl",
              new HookSite("transferTo\\(JJ", Passed.TARGET, HookEvent.TRANSFER)),
          in(
              "java/net/InetAddress",
              argument("getAllByName0" + URL, LOOK_UP),
              argument("getHostFromNameService\\(", LOOK_UP_ADDRESS),
              self("isReachable\\(", CONNECT)),
          in("java/lang/ProcessBuilder", self("start\\(", START_PROCESS)),
          // The JDK's client writes on its own threads, so it is stopped where it is asked.
          in("jdk/internal/net/http/HttpClientFacade", self("send(Async)?\\(", CONNECT)),
          in("jdk/internal/net/http/websocket/BuilderImpl", self("buildAsync\\(", CONNECT)),
          in(
              "jdk/internal/net/http/websocket/WebSocketImpl",
              self("send(Text|Binary)\\(", CONNECT)),
          // A pool would discard each refused connection, and then wait for new ones.
          in("com/zaxxer/hikari/HikariDataSource", self("getConnection\\(", USE_DATABASE)),
          in("org/sqlite/JDBC", argument("createConnection" + URL, USE_DATABASE)),
          in(
              "org/h2/jdbc/JdbcConnection",
              argument("<init>" + URL, USE_DATABASE),
              CONNECTION.get(0)),
          in("org/hsqldb/jdbc/JDBCDriver", argument("getConnection" + URL, USE_DATABASE)),
          in("org/apache/derby/iapi/jdbc/InternalDriver", argument("connect" + URL, USE_DATABASE)),
          in("org/duckdb/DuckDBDriver", argument("connect" + URL, USE_DATABASE)),
          in("java/lang/Thread", self("start\\(", THREAD_STARTS)),
          in("java/lang/VirtualThread", self("start\\(L", THREAD_STARTS)),
          // A worker that is older than the hooks goes on in the old runWorker, but calls getTask.
          in(
              "java/util/concurrent/ThreadPoolExecutor",
              argument("execute\\(", TASK_HANDED_OVER),
              self("(getTask|processWorkerExit)\\(", TASK_ENDED),
              new HookSite("getTask\\(", Passed.RESULT, TASK_TAKEN),
              new HookSite("runWorker\\(", Passed.RUNNABLE, TASK_TAKEN)),
          in(
              "java/util/concurrent/ScheduledThreadPoolExecutor",
              argument("delayedExecute\\(", TASK_HANDED_OVER)),
          in(
              "java/util/concurrent/CompletableFuture",
              new HookSite("async(Run|Supply)Stage\\(", Passed.RESULT, FUTURE_STARTED)));

  /** Netty's native transports, in whatever package they are shaded into. */
  private static final List<HookSite> NETTY_SOCKET =
      List.of(self("connect\\(", CONNECT), self("send", SEND));

  private static final List<HookSite> NETTY_DESCRIPTOR = List.of(self("write", SEND));

  private static final List<String> EMBEDDED_DRIVERS =
      List.of(
          "org/sqlite/",
          "org/h2/jdbc/",
          "org/hsqldb/jdbc/",
          "org/apache/derby/impl/jdbc/",
          "org/duckdb/");

  /** Returns the sites of a class, by its internal name. It is asked for every class. */
  static List<HookSite> of(String className) {
    List<HookSite> sites = BY_CLASS.get(className);
    if (sites != null) {
      return sites;
    } else if (className.endsWith("/channel/unix/Socket")) {
      return NETTY_SOCKET;
    } else if (className.endsWith("/channel/unix/FileDescriptor")) {
      return NETTY_DESCRIPTOR;
    }
    boolean connection = className.endsWith("Connection");
    if (connection || className.endsWith("Statement")) {
      for (String driver : EMBEDDED_DRIVERS) {
        if (className.startsWith(driver)) {
          return connection ? CONNECTION : STATEMENT;
        }
      }
    }
    return List.of();
  }

  private static Map.Entry<String, List<HookSite>> in(String className, HookSite... sites) {
    return entry(className, List.of(sites));
  }

  private static HookSite self(String methods, HookEvent event) {
    return new HookSite(methods, Passed.THIS, event);
  }

  private static HookSite argument(String methods, HookEvent event) {
    return new HookSite(methods, Passed.ARGUMENT, event);
  }
}
