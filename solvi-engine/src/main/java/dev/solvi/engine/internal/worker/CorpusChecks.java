package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.corpus.CorpusChecker;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.CorpusReport;
import dev.solvi.engine.internal.report.CorpusResult;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.SubjectLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.IntFunction;

/** Adds the corpora to a run of cases. */
public final class CorpusChecks {
  private CorpusChecks() {}

  /** Checks those that the filter picks. The function gives the crashGuard for a file's index. */
  public static CorpusReport run(
      SearchingSink.Setting setting, SubjectLoader subjects, IntFunction<CrashGuard> crashGuards)
      throws IOException {
    Request.Test test = setting.test();
    var corpora = new CorpusChecker(setting.layout(), subjects, test.subject());
    var results = new ArrayList<CorpusResult>();
    for (int i = 0; i < test.corpora().size(); i++) {
      Path file = test.corpora().get(i);
      if (CorpusChecker.matching(test.filter()).test(file)) {
        results.add(corpora.check(file, crashGuards.apply(test.files().size() + i)));
      }
    }
    return new CorpusReport(setting.layout(), test.command(), results);
  }
}
