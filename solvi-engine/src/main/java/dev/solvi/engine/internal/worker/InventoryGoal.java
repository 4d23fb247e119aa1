package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.DiffGoal;
import dev.solvi.engine.internal.diff.logic.LogicInventory;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.InventoryRequest;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Writes down what has to go with a module to another machine. It runs none of its code. */
final class InventoryGoal {
  private InventoryGoal() {}

  static GoalResult run(GoalContext context, InventoryRequest request) throws IOException {
    if (DiffGoal.isForOtherModules(context, request.diff())) {
      return DiffGoal.NO_SUBJECT;
    }
    var subjects = new StringBuilder(request.diff().target().toString());
    request.diff().target().caseFiles().forEach(file -> subjects.append(subjectOf(file)));
    Wire.write(request.output(), LogicInventory.of(context.layout(), request, subjects.toString()));
    return new GoalResult(GoalResult.Verdict.PASSED, "", List.of());
  }

  private static String subjectOf(Path caseFile) {
    try {
      return CaseFileScanner.of(caseFile)
          .map(header -> Arrays.asList(header.subject(), header.instance(), header.mapper()))
          .toString();
    } catch (CaseFileException reportedByTheTestGoal) {
      return "";
    }
  }
}
