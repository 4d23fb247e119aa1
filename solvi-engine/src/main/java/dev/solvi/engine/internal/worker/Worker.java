package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.DiffRun;
import dev.solvi.engine.internal.diff.Recording;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Exchange;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Vitals;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.store.LedgerException;
import dev.solvi.internal.store.Muting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The main class of the fork. */
public final class Worker {
  private final Request request;
  private final Exchange exchange;
  private final Watchdog watchdog;
  private final List<Death> deaths;

  private Worker(Request request, Exchange exchange) throws IOException {
    this.request = request;
    this.exchange = exchange;
    this.deaths = Wire.read(exchange.deaths(), Exchange.Deaths.class).all();
    this.watchdog = Watchdog.start(new Vitals(exchange.vitals()), request);
  }

  /**
   * Serves the request on standard input, through the {@link Exchange} folder that the only
   * argument names.
   */
  public static void main(String[] arguments) throws IOException {
    Muting.muteEverywhere();
    new Worker(Wire.read(System.in, Request.class), new Exchange(Path.of(arguments[0]))).run();
    // Not a halt: a coverage agent writes its data in a shutdown hook. Not a return either: the
    // user's threads would keep the JVM alive.
    System.exit(0);
  }

  private void run() throws IOException {
    Outcome outcome;
    try {
      outcome = serve(request.layout(), request.goal());
    } catch (OutOfMemoryError e) {
      watchdog.outOfMemory();
      throw e;
    } catch (IOException | UncheckedIOException e) {
      outcome = Outcome.broken("solvi cannot read or write a file: " + e);
    } catch (LedgerException e) {
      outcome = Outcome.broken(e.getMessage());
    } catch (RuntimeException | Error e) {
      watchdog.crashed(e, !request.goal().isConfidential());
      throw e;
    }
    Wire.write(exchange.outcome(), outcome);
    watchdog.finished();
  }

  private Outcome serve(Layout layout, Request.Goal goal) throws IOException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    if (goal instanceof Request.Diff diff) {
      return deaths.size() >= Exchange.MAX_DEATHS
          ? Outcome.broken(
              "the JVM has died on "
                  + deaths.size()
                  + " decisions; the last "
                  + deaths.get(deaths.size() - 1).cause())
          : withDeaths(
              DiffRun.run(
                  layout, loader, diff, exchange.folder(), this::attend, watchdog::progress));
    }
    if (goal instanceof Request.Recording recording) {
      return Recording.run(layout, loader, recording, this::attend, watchdog::progress);
    }
    Path schema = publishSchema(layout);
    if (goal instanceof Request.Init init) {
      watchdog.enter(0, Death.LOADING);
      return InitGoal.run(layout, init, schema);
    }
    if (goal instanceof Request.AcceptCases accept) {
      return new TestGoal(layout, accept.test(), watchdog, deaths).correctAndRun(exchange.folder());
    }
    return withDeaths(
        new TestGoal(layout, (Request.Test) goal, watchdog, deaths).run(exchange.folder()));
  }

  /**
   * A diff starts again from the top after a death, and takes the decision that caused it for an
   * error.
   */
  private @Nullable String attend(int item) {
    watchdog.enter(0, item);
    return deaths.isEmpty()
        ? null
        : deaths.stream()
            .filter(death -> death.item() == item)
            .map(Death::cause)
            .findFirst()
            .orElse(null);
  }

  private Outcome withDeaths(Outcome outcome) {
    String summary = outcome.summary() + "; the JVM died " + Text.count(deaths.size(), "time");
    return deaths.isEmpty()
        ? outcome
        : new Outcome(
            Outcome.Verdict.BROKEN,
            summary,
            outcome.lines(),
            outcome.claimed(),
            outcome.unclaimed());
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
