package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.DiffRun;
import dev.solvi.engine.internal.diff.Recording;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Exchange;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Review;
import dev.solvi.engine.internal.protocol.ServiceTest;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.protocol.Vitals;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.report.HtmlReport;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.vary.Limits;
import dev.solvi.internal.muting.Muting;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The main class of the fork. */
public final class Worker {
  private final Request request;
  private final Exchange exchange;
  private final Watchdog watchdog;
  private final Deaths deaths;

  private Worker(Request request, Exchange exchange) throws IOException {
    this.request = request;
    this.exchange = exchange;
    this.watchdog = Watchdog.start(new Vitals(exchange.vitals()), request);
    this.deaths = new Deaths(Wire.read(exchange.deaths(), Exchange.Deaths.class).all(), watchdog);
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
    } catch (LedgerException | Limits.BadRange e) {
      outcome = Outcome.broken(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      watchdog.crashed(e, !request.goal().isConfidential());
      throw e;
    }
    watchdog.enter(0, Death.IDLE);
    Wire.write(exchange.outcome(), HtmlReport.update(request.layout(), outcome));
    watchdog.finished();
  }

  private Outcome serve(Layout layout, Request.Goal goal) throws IOException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    Path scratch = exchange.folder();
    List<Death> all = deaths.ofItems();
    if ((goal instanceof Request.Diff || goal instanceof Review)
        && all.size() >= Exchange.MAX_DEATHS) {
      return Outcome.broken(
          "the JVM has died on "
              + all.size()
              + " decisions; the last "
              + all.get(all.size() - 1).cause());
    }
    if (goal instanceof Request.Diff diff) {
      return withDeaths(
          DiffRun.run(layout, loader, diff, scratch, deaths.forDecisions(), watchdog::progress));
    }
    if (goal instanceof Review review) {
      return withDeaths(
          ReviewGoal.run(layout, loader, review, deaths.forDecisions(), watchdog::progress));
    }
    if (goal instanceof Request.Recording recording) {
      return Recording.run(layout, loader, recording, deaths.forDecisions(), watchdog::progress);
    }
    if (goal instanceof Request.ExplainDecisions explain) {
      return ExplainDecisionsGoal.run(
          layout, loader, explain, timeout(), deaths.forDecisions(), deaths.forVariants(), scratch);
    }
    if (goal instanceof Request.ExplainTests explain) {
      return ExplainTestsGoal.run(
          layout, loader, explain, timeout(), deaths.forVariants(), scratch);
    }
    if (goal instanceof ServiceTest service) {
      return ServiceGoal.run(layout, service, timeout(), scratch);
    }
    if (goal instanceof Solve solve) {
      return SolveGoal.run(request, solve, deaths, scratch);
    }
    if (goal instanceof Request.Pin pin) {
      return PinGoal.run(layout, loader, pin, deaths::forCorpus, scratch);
    }
    Path schema = publishSchema(layout);
    if (goal instanceof Request.Init init) {
      watchdog.enter(0, Death.LOADING);
      return InitGoal.run(layout, init, schema);
    }
    if (goal instanceof Request.Mutate mutate) {
      return withDeaths(
          new MutateGoal(setting(mutate.test()), mutate)
              .run(
                  file -> deaths.forFile(file, -1), deaths::forCorpus, deaths::forMutant, scratch));
    }
    if (goal instanceof Request.AcceptCases accept) {
      return new TestGoal(setting(accept.test()), deaths, watchdog::progress)
          .correctAndRun(scratch);
    }
    if (goal instanceof Request.ExplainCases explain) {
      return ExplainGoal.run(setting(explain.test()), deaths, scratch);
    }
    return withDeaths(
        new TestGoal(setting((Request.Test) goal), deaths, watchdog::progress).run(scratch));
  }

  private Searches.Setting setting(Request.Test test) {
    return new Searches.Setting(
        request.layout(),
        ClassLoader.getSystemClassLoader(),
        test,
        timeout(),
        deaths.forVariants());
  }

  private Duration timeout() {
    return Duration.ofSeconds(request.timeoutSeconds());
  }

  private Outcome withDeaths(Outcome outcome) {
    int count = deaths.ofItems().size();
    String summary = outcome.summary() + "; the JVM died " + Text.count(count, "time");
    return count == 0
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
