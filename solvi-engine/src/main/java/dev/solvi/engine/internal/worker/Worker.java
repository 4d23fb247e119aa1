package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Exchange;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Vitals;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The main class of the fork. */
public final class Worker {
  private Worker() {}

  /** Serves the request in the {@link Exchange} folder that the only argument names. */
  public static void main(String[] arguments) throws IOException {
    var exchange = new Exchange(Path.of(arguments[0]));
    Request request = Wire.read(exchange.request(), Request.class);
    Watchdog watchdog = Watchdog.start(new Vitals(exchange.vitals()), request);
    Outcome outcome;
    try {
      outcome = serve(request, exchange, watchdog);
    } catch (OutOfMemoryError e) {
      watchdog.outOfMemory();
      throw e;
    } catch (IOException | UncheckedIOException e) {
      outcome = Outcome.broken("solvi cannot read or write a file: " + e);
    } catch (RuntimeException | Error e) {
      watchdog.crashed(e);
      throw e;
    }
    Wire.write(exchange.outcome(), outcome);
    watchdog.finished();
    // Not a halt: a coverage agent writes its data in a shutdown hook. Not a return either: the
    // user's threads would keep the JVM alive.
    System.exit(0);
  }

  private static Outcome serve(Request request, Exchange exchange, Watchdog watchdog)
      throws IOException {
    Path schema = publishSchema(request.layout());
    if (request.goal() instanceof Request.Init init) {
      watchdog.enter(0, Death.LOADING);
      return InitGoal.run(request.layout(), init, schema);
    }
    List<Death> deaths = Wire.read(exchange.deaths(), Exchange.Deaths.class).all();
    return new TestGoal(request.layout(), (Request.Test) request.goal(), watchdog, deaths)
        .run(exchange.folder());
  }

  /** Puts the case files' JSON Schema where editors can find it without a network. */
  private static Path publishSchema(Layout layout) throws IOException {
    Path file = Files.createDirectories(layout.results()).resolve("cases.schema.json");
    try (InputStream schema =
        Worker.class.getResourceAsStream("/dev/solvi/engine/cases.schema.json")) {
      return Files.write(file, schema.readAllBytes());
    }
  }
}
