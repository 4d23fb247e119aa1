package dev.solvi.engine.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;

/** What a feature adds to the reports on a run of cases. */
public interface ReportSection {
  /** Returns the result so far with this section's console lines, summary and verdict. */
  GoalResult addTo(GoalResult earlier);

  /** Writes this section's XML suites. */
  void writeSuites(XmlSuites suites) throws IOException;

  /** Returns the members that this section adds to the goal's JSON file. */
  ObjectNode toJson();
}
