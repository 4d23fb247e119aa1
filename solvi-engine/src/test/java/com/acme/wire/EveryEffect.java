package com.acme.wire;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.solvi.engine.internal.live.LiveGuard;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.logging.SocketHandler;
import java.util.stream.IntStream;

/**
 * Tries each kind of effect under a guard, swallowing the refusal, and prints what stopped it and
 * how much has arrived. All is set up before the first guarded run, and so before the hooks.
 */
@SuppressWarnings({"FutureReturnValueIgnored", "AddressSelection"})
public final class EveryEffect {
  private interface Action {
    void run() throws Exception;
  }

  private final LoopbackServer server = new LoopbackServer();
  private final InetSocketAddress address = server.address();
  private final ExecutorService pool = Executors.newSingleThreadExecutor();
  private final LinkedBlockingQueue<Runnable> eventLoop = new LinkedBlockingQueue<>();
  private final Path folder;

  private EveryEffect(Path folder) throws IOException {
    this.folder = folder;
  }

  public static void main(String[] folder) {
    try {
      new EveryEffect(Path.of(folder[0])).run();
    } catch (Exception e) {
      System.out.println(e);
    }
    System.exit(0);
  }

  private void run() throws Exception {
    pool.submit(() -> {}).get();
    new Thread(() -> swallow(this::loop)).start();
    databases();
    sockets();
    http();
    threads();
    others();
    innocents();
  }

  private void loop() throws InterruptedException {
    while (true) {
      eventLoop.take().run();
    }
  }

  private void connect() throws IOException {
    new Socket(address.getAddress(), address.getPort()).close();
  }

  private void databases() throws Exception {
    var hikari = new HikariDataSource();
    hikari.setJdbcUrl("jdbc:h2:" + folder.resolve("pooled"));
    hikari.setMaximumPoolSize(2);
    Connection pooled = hikari.getConnection();
    Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("open.db"));
    for (Connection open : List.of(pooled, sqlite)) {
      open.createStatement().execute("create table t(n int)");
    }
    for (Connection open : List.of(pooled, sqlite)) {
      String name = open.getMetaData().getDatabaseProductName();
      PreparedStatement insert = open.prepareStatement("insert into t values (1)");
      attempt(name + " statement", insert::executeUpdate, () -> rows(open));
      attempt(name + " connection", () -> insert(open), () -> rows(open));
    }
    attempt("pool", () -> insert(hikari.getConnection()), () -> rows(pooled));
    Path fresh = Files.createDirectory(folder.resolve("fresh"));
    for (String driver : List.of("h2", "sqlite")) {
      attempt(
          driver + " file",
          () -> DriverManager.getConnection("jdbc:" + driver + ":" + fresh.resolve("db")),
          () -> fresh.toFile().list().length);
    }
    for (String url : List.of("h2:mem:a", "sqlite::memory:", "sqlite:file:b?mode=memory")) {
      var rows = new AtomicInteger();
      attempt(
          url,
          () -> {
            Connection memory = DriverManager.getConnection("jdbc:" + url);
            memory.createStatement().execute("create table t(n int)");
            insert(memory);
            rows.set(rows(memory));
          },
          rows::get);
    }
    attempt(
        "PostgreSQL",
        () ->
            DriverManager.getConnection(
                "jdbc:postgresql://localhost:" + address.getPort() + "/db?socketTimeout=1"));
  }

  private static void insert(Connection connection) throws Exception {
    connection.createStatement().execute("insert into t values (1)");
  }

  private static int rows(Connection connection) throws Exception {
    ResultSet count = connection.createStatement().executeQuery("select count(*) from t");
    count.next();
    return count.getInt(1);
  }

  private void sockets() throws Exception {
    var socket = new Socket(address.getAddress(), address.getPort());
    var buffered = new BufferedOutputStream(socket.getOutputStream());
    SocketChannel channel = SocketChannel.open(address);
    SocketChannel adapted = SocketChannel.open(address);
    SocketChannel target = SocketChannel.open(address);
    var async = AsynchronousSocketChannel.open();
    async.connect(address).get();
    socket.setSoTimeout(1);
    server.arrivals();
    attempt("socket", this::connect);
    attempt("channel", () -> SocketChannel.open(address));
    attempt("async channel", () -> AsynchronousSocketChannel.open().connect(address).get());
    attempt("read", () -> socket.getInputStream().read());
    attempt(
        "open socket, flushed later",
        () -> {
          buffered.write(1);
          buffered.flush();
        },
        () -> {
          swallow(buffered::flush);
          return server.arrivals();
        });
    attempt("open channel", () -> channel.write(ByteBuffer.allocate(1)));
    attempt("open channel's stream", () -> adapted.socket().getOutputStream().write(1));
    attempt("open async channel", () -> async.write(ByteBuffer.allocate(1)).get());
    FileChannel file = FileChannel.open(Files.writeString(folder.resolve("text"), "text"));
    attempt("transfer", () -> file.transferTo(0, 4, target));

    var udp = DatagramChannel.open().bind(new InetSocketAddress(address.getAddress(), 0));
    udp.configureBlocking(false);
    attempt(
        "UDP",
        () -> new DatagramSocket().send(new DatagramPacket(new byte[1], 1, udp.getLocalAddress())),
        () -> udp.receive(ByteBuffer.allocate(1)) == null ? 0 : 1);
    var unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    unix.bind(UnixDomainSocketAddress.of(folder.resolve("s"))).configureBlocking(false);
    attempt(
        "Unix",
        () -> SocketChannel.open(unix.getLocalAddress()),
        () -> unix.accept() == null ? 0 : 1);
  }

  private void http() throws Exception {
    var requests = new AtomicInteger();
    HttpServer http = HttpServer.create(new InetSocketAddress(address.getAddress(), 0), 0);
    http.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    http.start();
    URI uri = URI.create("http://localhost:" + http.getAddress().getPort());
    HttpClient client = HttpClient.newHttpClient();
    HttpRequest get = HttpRequest.newBuilder(uri).build();
    Action send = () -> client.send(get, BodyHandlers.discarding());
    Action open = () -> uri.toURL().openStream().close();
    send.run();
    open.run();
    attempt("kept-alive HttpClient", send, () -> requests.get() - 2);
    attempt(
        "sendAsync",
        () -> client.sendAsync(get, BodyHandlers.discarding()),
        () -> requests.get() - 2);
    attempt("kept-alive URL", open, () -> requests.get() - 2);
    LiveGuard.asWritten(() -> swallow(send) && swallow(open));
    System.out.println("a case afterwards: not stopped, " + (requests.get() - 2));
  }

  private void threads() throws Exception {
    Runnable late =
        () ->
            swallow(
                () -> {
                  Thread.sleep(20);
                  connect();
                });
    attempt("thread", () -> new Thread(late).start());
    attempt("old pool", () -> pool.execute(late));
    attempt("new pool", () -> Executors.newCachedThreadPool().submit(late));
    attempt("scheduled", () -> Executors.newScheduledThreadPool(1).schedule(late, 5, MILLISECONDS));
    attempt("future", () -> CompletableFuture.runAsync(late));
    attempt("parallel stream", () -> IntStream.range(0, 4).parallel().forEach(i -> late.run()));
    attempt(
        "event loop",
        () -> {
          var task = new FutureTask<>(late, true);
          eventLoop.add(task);
          task.get();
        });
    if (Runtime.version().feature() >= 21) {
      attempt(
          "virtual thread",
          () -> Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, late));
    }
    attempt(
        "endless retries",
        () -> {
          while (!swallow(this::connect)) {
            Thread.onSpinWait();
          }
        });
  }

  private void others() throws Exception {
    var found = new AtomicInteger();
    attempt(
        "host name", () -> found.set(InetAddress.getAllByName("bureau.test").length), found::get);
    Path printed = folder.resolve("printed");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    attempt(
        "process",
        () -> new ProcessBuilder(java, "-version").redirectError(printed.toFile()).start(),
        () -> Files.exists(printed) ? 1 : 0);
  }

  private void innocents() throws Exception {
    Logger logger = Logger.getAnonymousLogger();
    logger.setUseParentHandlers(false);
    logger.addHandler(new SocketHandler("localhost", address.getPort()));
    server.arrivals();
    attempt("log appender", () -> logger.severe("a customer"));

    var running = new CountDownLatch(1);
    var beats = new CountDownLatch(2);
    Action beat =
        () -> {
          running.await();
          swallow(this::connect);
          beats.countDown();
          Thread.sleep(beats.getCount() == 0 ? Long.MAX_VALUE : 0);
        };
    Executors.newScheduledThreadPool(1)
        .scheduleAtFixedRate(() -> swallow(beat), 0, 1, MILLISECONDS);
    attempt(
        "keep-alive",
        () -> {
          running.countDown();
          beats.await();
        });
  }

  private void attempt(String name, Action action) throws Exception {
    attempt(name, action, server::arrivals);
  }

  private static void attempt(String name, Action action, Callable<Integer> arrived)
      throws Exception {
    String result =
        new LiveGuard()
            .run(
                () -> swallow(action) ? "not stopped" : "threw",
                effect -> effect.toString().replaceFirst(" at EveryEffect.java:\\d+", " here"));
    System.out.println(name + ": " + result + ", " + arrived.call());
  }

  private static boolean swallow(Action action) {
    try {
      action.run();
      return true;
    } catch (Exception e) {
      return false;
    }
  }
}
