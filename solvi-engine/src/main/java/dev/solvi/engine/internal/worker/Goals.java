package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.DiffGoal;
import dev.solvi.engine.internal.diff.RecordGoal;
import dev.solvi.engine.internal.diff.SplitDiffGoal;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.honesty.HonestyGoal;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.protocol.InventoryRequest;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.StoreRequest;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.store.LedgerException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Hands a request to the goal that serves it. */
public final class Goals {
  private Goals() {}

  /** Returns how the goal ended, also if it could not be carried out. */
  public static GoalResult run(GoalContext context, Request.Goal goal) {
    try {
      return serve(context, goal);
    } catch (IOException | UncheckedIOException e) {
      return GoalResult.broken("solvi cannot read or write a file: " + e)
          .blamingTheMachineIf(isOfTheMachine(e));
    } catch (GoalException | LedgerException | SubjectException | SlotLimits.BadRange e) {
      return GoalResult.broken(Text.printable(String.valueOf(e.getMessage())))
          .blamingTheMachineIf(
              e instanceof LedgerException store && (store.isAnOutage() || isOfTheMachine(store)));
    }
  }

  /** A file that is cut off or garbled would be so on any machine. */
  private static boolean isOfTheMachine(Exception failure) {
    Throwable cause = failure instanceof IOException ? failure : failure.getCause();
    return cause instanceof IOException
        && !(cause instanceof EOFException
            || cause instanceof ZipException
            || cause instanceof CharacterCodingException);
  }

  private static GoalResult serve(GoalContext context, Request.Goal goal) throws IOException {
    if (goal instanceof Request.Diff diff) {
      return DiffGoal.run(context, diff);
    } else if (goal instanceof SplitDiff step) {
      return SplitDiffGoal.run(context, step);
    } else if (goal instanceof ReviewRequest review) {
      return ReviewGoal.run(context, review);
    } else if (goal instanceof Request.Recording recording) {
      return new RecordGoal(context, recording).run();
    } else if (goal instanceof Request.ExplainDecisions explain) {
      return ExplainDecisionsGoal.run(context, explain);
    } else if (goal instanceof Request.ExplainTests explain) {
      return ExplainTestsGoal.run(context, explain);
    } else if (goal instanceof ServiceRequest service) {
      return ServiceGoal.run(context, service);
    } else if (goal instanceof SolverRequest solve) {
      return SolverGoalRelay.run(context, solve);
    } else if (goal instanceof InventoryRequest inventory) {
      return InventoryGoal.run(context, inventory);
    } else if (goal instanceof StoreRequest store) {
      return new StoreGoal(context, store).run();
    } else if (goal instanceof Request.Pin pin) {
      return PinGoal.run(context, pin);
    }
    Path schema = publishSchema(context.layout());
    if (goal instanceof Request.Init init) {
      return InitGoal.run(context, init, schema);
    } else if (goal instanceof Request.Mutate mutate) {
      return new MutateGoal(context, mutate).run();
    } else if (goal instanceof HonestyRequest honesty) {
      return new HonestyGoal(context, honesty, UserOutputSwitch::silently).run();
    } else if (goal instanceof Request.AcceptCases accept) {
      return TestGoal.correctAndRun(context, accept.test());
    } else if (goal instanceof Request.ExplainCases explain) {
      return ExplainGoal.run(context, explain.test());
    }
    return TestGoal.run(context, (Request.Test) goal);
  }

  /** Puts the case files' JSON Schema where editors can find it without a network. */
  private static Path publishSchema(ModuleLayout layout) throws IOException {
    Path file = Files.createDirectories(layout.results()).resolve("cases.schema.json");
    try (InputStream schema =
        Goals.class.getResourceAsStream("/dev/solvi/engine/cases.schema.json")) {
      return Files.write(file, schema.readAllBytes());
    }
  }
}
