package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.agent.ClassPreloader;
import dev.solvi.engine.internal.live.LiveSession;
import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.report.HtmlReport;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.muting.StoreMuting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/** The main class of the fork. */
public final class ForkMain {
  private final Request request;
  private final ForkFolder scratch;
  private final Watchdog watchdog;
  private final CrashHistory crashes;

  private ForkMain(Request request, ForkFolder scratch) throws IOException {
    this.request = request;
    this.scratch = scratch;
    this.watchdog = Watchdog.start(new ForkHeartbeat(scratch.heartbeat()), request);
    this.crashes =
        new CrashHistory(Wire.read(scratch.crashes(), ForkFolder.Crashes.class).all(), watchdog);
  }

  /**
   * Serves the request on standard input, through the {@link ForkFolder} folder that the only
   * argument names.
   */
  public static void main(String[] arguments) throws IOException {
    StoreMuting.muteEverywhere();
    Request request = Wire.read(System.in, Request.class);
    // As in Surefire's fork, the locale is settled before these properties could change it.
    Locale.setDefault(Locale.getDefault());
    request.properties().forEach(property -> System.setProperty(property.name(), property.value()));
    System.setProperty(LiveSession.ALLOW, Boolean.toString(request.allowLive()));
    TimeZone.setDefault(null); // read anew from user.timezone
    ClassPreloader.start(request.goal().locations().isEmpty() ? "cases" : "diff");
    new ForkMain(request, new ForkFolder(Path.of(arguments[0]))).run();
    // Not a halt: a coverage agent writes its data in a shutdown hook. Not a return either: the
    // user's threads would keep the JVM alive.
    System.exit(0);
  }

  private void run() throws IOException {
    GoalResult outcome;
    try {
      // Never closed, since the user's threads go on until the JVM has ended.
      var live = LiveSession.open(request.allowLive());
      outcome = LateEffects.addTo(serve(request.goal()), live);
    } catch (OutOfMemoryError e) {
      watchdog.outOfMemory();
      throw e;
    } catch (RuntimeException | Error e) {
      watchdog.crashed(e, !request.goal().isConfidential());
      throw e;
    }
    watchdog.enter(0, CrashGuard.IDLE);
    Wire.write(scratch.outcome(), HtmlReport.update(request.layout(), outcome));
    watchdog.finished();
  }

  private GoalResult serve(Request.Goal goal) {
    List<ForkCrash> all = crashes.ofItems();
    boolean ofABaseline = goal instanceof Request.Diff || goal instanceof ReviewRequest;
    if ((ofABaseline || goal instanceof SplitDiff) && all.size() >= ForkFolder.MAX_CRASHES) {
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
                request.commands(),
                Duration.ofSeconds(request.timeoutSeconds()),
                scratch.folder(),
                crashes,
                watchdog::progress),
            goal);
    return ofABaseline
            || goal instanceof Request.Mutate
            || goal instanceof HonestyRequest
            || goal instanceof Request.Test
        ? outcome.afterCrashes(all.size())
        : outcome;
  }
}
