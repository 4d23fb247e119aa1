package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.report.HtmlReport;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.muting.StoreMuting;
import java.io.IOException;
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
      outcome = serve(request.goal());
    } catch (OutOfMemoryError e) {
      watchdog.outOfMemory();
      throw e;
    } catch (RuntimeException | Error e) {
      watchdog.crashed(e, !request.goal().isConfidential());
      throw e;
    }
    watchdog.enter(0, CrashGuard.IDLE);
    Wire.write(exchange.outcome(), HtmlReport.update(request.layout(), outcome));
    watchdog.finished();
  }

  private GoalResult serve(Request.Goal goal) {
    List<ForkCrash> all = deaths.ofItems();
    boolean ofABaseline = goal instanceof Request.Diff || goal instanceof ReviewRequest;
    if (ofABaseline && all.size() >= ForkFolder.MAX_DEATHS) {
      return GoalResult.broken(
          "the JVM has died on "
              + all.size()
              + " decisions; the last "
              + all.get(all.size() - 1).cause());
    }
    GoalResult outcome =
        Goals.run(
            new GoalContext(
                request.layout(),
                ClassLoader.getSystemClassLoader(),
                new Commands("mvn solvi:", "-Dsolvi.", repeats(goal)),
                Duration.ofSeconds(request.timeoutSeconds()),
                exchange.folder(),
                guards(),
                watchdog::progress),
            goal);
    return ofABaseline || goal instanceof Request.Mutate || goal instanceof Request.Test
        ? withDeaths(outcome)
        : outcome;
  }

  /** Returns the commands that run the request's cases again. */
  static List<Commands.Repeat> repeats(Request.Goal goal) {
    if (goal instanceof ServiceRequest service) {
      return List.of(new Commands.Repeat(ServiceRequest.GOAL, service.test().command()));
    }
    Request.Test test =
        goal instanceof Request.Test own
            ? own
            : goal instanceof Request.Mutate mutate
                ? mutate.test()
                : goal instanceof Request.AcceptCases accept ? accept.test() : null;
    return test == null || test.command().isEmpty()
        ? List.of()
        : List.of(
            new Commands.Repeat("test", test.command()),
            new Commands.Repeat("pin", test.command().replaceFirst(":test\\b", ":pin")));
  }

  private CrashGuards guards() {
    return new CrashGuards() {
      @Override
      public CrashGuard forFile(int index) {
        return deaths.forFile(index);
      }

      @Override
      public CrashGuard forDecisions() {
        return deaths.forDecisions();
      }

      @Override
      public CrashGuard forVariants() {
        return deaths.forVariants();
      }

      @Override
      public CrashGuard forMutant(int index) {
        return deaths.forMutant(index);
      }

      @Override
      public void resumeAfter(long cases) {
        deaths.resumeAfter(cases);
      }
    };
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
}
