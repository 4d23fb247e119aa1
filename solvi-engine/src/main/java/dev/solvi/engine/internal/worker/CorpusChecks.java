package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.corpus.CorpusChecker;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.corpus.CorpusResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.SubjectLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;

/** Adds the corpora to a run of cases. */
public final class CorpusChecks {
  private CorpusChecks() {}

  /** Checks those that the filter picks. */
  public static CorpusReport run(GoalContext context, Request.Test test, SubjectLoader subjects)
      throws IOException {
    var corpora = new CorpusChecker(context.layout(), subjects, test.subject());
    var results = new ArrayList<CorpusResult>();
    for (int i = 0; i < test.corpora().size(); i++) {
      Path file = test.corpora().get(i);
      if (CorpusChecker.matching(test.filter()).test(file)) {
        results.add(corpora.check(file, context.crashGuards().forFile(test.files().size() + i)));
      }
    }
    return new CorpusReport(context, results);
  }
}
