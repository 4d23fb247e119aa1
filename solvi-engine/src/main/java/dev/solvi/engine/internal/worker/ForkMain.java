package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.DiffGoal;
import dev.solvi.engine.internal.diff.RecordGoal;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.report.HtmlReport;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.vary.InputLimits;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The main class of the fork. */
public final class ForkMain {
  private final Request request;
  private final ForkFolder exchange;
  private final Watchdog watchdog;
  private final CrashHistory deaths;

  private ForkMain(Request request, ForkFolder exchange) throws IOException {
    this.request = request;
    this.exchange = exchange;
    this.watchdog = Watchdog.start(new ForkHeartbeat(exchange.vitals()), request);
    this.deaths =
        new CrashHistory(Wire.read(exchange.deaths(), ForkFolder.Deaths.class).all(), watchdog);
  }

  /**
   * Serves the request on standard input, through the {@link ForkFolder} folder that the only
   * argument names.
   */
  public static void main(String[] arguments) throws IOException {
    StoreMuting.muteEverywhere();
    new ForkMain(Wire.read(System.in, Request.class), new ForkFolder(Path.of(arguments[0]))).run();
    // Not a halt: a coverage agent writes its data in a shutdown hook. Not a return either: the
    // user's threads would keep the JVM alive.
    System.exit(0);
  }

  private void run() throws IOException {
    GoalResult outcome;
    try {
      outcome = serve(request.layout(), request.goal());
    } catch (OutOfMemoryError e) {
      watchdog.outOfMemory();
      throw e;
    } catch (IOException | UncheckedIOException e) {
      outcome = GoalResult.broken("solvi cannot read or write a file: " + e);
    } catch (LedgerException | InputLimits.BadRange e) {
      outcome = GoalResult.broken(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      watchdog.crashed(e, !request.goal().isConfidential());
      throw e;
    }
    watchdog.enter(0, CrashGuard.IDLE);
    Wire.write(exchange.outcome(), HtmlReport.update(request.layout(), outcome));
    watchdog.finished();
  }

  private GoalResult serve(ModuleLayout layout, Request.Goal goal) throws IOException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    Path scratch = exchange.folder();
    List<ForkCrash> all = deaths.ofItems();
    if ((goal instanceof Request.Diff || goal instanceof ReviewRequest)
        && all.size() >= ForkFolder.MAX_DEATHS) {
      return GoalResult.broken(
          "the JVM has died on "
              + all.size()
              + " decisions; the last "
              + all.get(all.size() - 1).cause());
    }
    if (goal instanceof Request.Diff diff) {
      return withDeaths(
          DiffGoal.run(layout, loader, diff, scratch, deaths.forDecisions(), watchdog::progress));
    }
    if (goal instanceof ReviewRequest review) {
      return withDeaths(
          ReviewGoal.run(layout, loader, review, deaths.forDecisions(), watchdog::progress));
    }
    if (goal instanceof Request.Recording recording) {
      return RecordGoal.run(layout, loader, recording, deaths.forDecisions(), watchdog::progress);
    }
    if (goal instanceof Request.ExplainDecisions explain) {
      return ExplainDecisionsGoal.run(
          layout, loader, explain, timeout(), deaths.forDecisions(), deaths.forVariants(), scratch);
    }
    if (goal instanceof Request.ExplainTests explain) {
      return ExplainTestsGoal.run(
          layout, loader, explain, timeout(), deaths.forVariants(), scratch);
    }
    if (goal instanceof ServiceRequest service) {
      return ServiceGoal.run(layout, service, timeout(), scratch);
    }
    if (goal instanceof SolverRequest solve) {
      return SolveGoal.run(request, solve, deaths, scratch);
    }
    if (goal instanceof Request.Pin pin) {
      return PinGoal.run(layout, loader, pin, deaths::forFile, scratch);
    }
    Path schema = publishSchema(layout);
    if (goal instanceof Request.Init init) {
      watchdog.enter(0, CrashGuard.LOADING);
      return InitGoal.run(layout, init, schema);
    }
    if (goal instanceof Request.Mutate mutate) {
      return withDeaths(
          new MutateGoal(setting(mutate.test()), mutate)
              .run(deaths::forFile, deaths::forMutant, scratch));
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

  private SearchingSink.Setting setting(Request.Test test) {
    return new SearchingSink.Setting(
        request.layout(),
        ClassLoader.getSystemClassLoader(),
        test,
        timeout(),
        deaths.forVariants());
  }

  private Duration timeout() {
    return Duration.ofSeconds(request.timeoutSeconds());
  }

  private GoalResult withDeaths(GoalResult outcome) {
    int count = deaths.ofItems().size();
    String summary = outcome.summary() + "; the JVM died " + Text.count(count, "time");
    return count == 0
        ? outcome
        : new GoalResult(
            GoalResult.Verdict.BROKEN,
            summary,
            outcome.lines(),
            outcome.claimed(),
            outcome.unclaimed());
  }

  /** Puts the case files' JSON Schema where editors can find it without a network. */
  private static Path publishSchema(ModuleLayout layout) throws IOException {
    Path file = Files.createDirectories(layout.results()).resolve("cases.schema.json");
    try (InputStream schema =
        ForkMain.class.getResourceAsStream("/dev/solvi/engine/cases.schema.json")) {
      return Files.write(file, schema.readAllBytes());
    }
  }
}
