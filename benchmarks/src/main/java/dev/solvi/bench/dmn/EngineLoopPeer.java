package dev.solvi.bench.dmn;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.kie.dmn.api.core.DMNContext;
import org.kie.dmn.api.core.DMNModel;
import org.kie.dmn.api.core.DMNRuntime;
import org.kie.dmn.core.internal.utils.DMNRuntimeBuilder;
import org.kie.internal.io.ResourceFactory;

/** The hand-written diff of a model: two threads read a log, ask KIE, and count the changes. */
public final class EngineLoopPeer {
  static final int THREADS = 2;

  record State(BigDecimal score, BigDecimal income, String employment) {}

  record Answers(String risk, String outcome, BigDecimal limit) {}

  record Line(State state, Answers answers) {}

  private static final ObjectReader LINE = new ObjectMapper().readerFor(Line.class);

  private EngineLoopPeer() {}

  /** Takes the model, the log, and the file to write the count to. */
  public static void main(String[] arguments) throws Exception {
    DMNRuntime runtime =
        DMNRuntimeBuilder.fromDefaults()
            .buildConfiguration()
            .fromResources(List.of(ResourceFactory.newFileResource(arguments[0])))
            .getOrElseThrow(IllegalStateException::new);
    long changed = 0;
    try (BufferedReader log = Files.newBufferedReader(Path.of(arguments[1]))) {
      Callable<Long> scan = () -> scan(runtime, log);
      var scans = new ArrayList<FutureTask<Long>>();
      for (int i = 0; i < THREADS; i++) {
        scans.add(new FutureTask<>(scan));
        new Thread(scans.get(i)).start();
      }
      for (FutureTask<Long> each : scans) {
        changed += each.get();
      }
    }
    Files.writeString(Path.of(arguments[2]), Long.toString(changed));
  }

  private static long scan(DMNRuntime runtime, BufferedReader log) throws IOException {
    DMNModel model = runtime.getModels().get(0);
    long changed = 0;
    for (String text = log.readLine(); text != null; text = log.readLine()) {
      Line line = LINE.readValue(text);
      DMNContext inputs = runtime.newContext();
      inputs.set("score", line.state.score);
      inputs.set("income", line.state.income);
      inputs.set("employment", line.state.employment);
      DMNContext now = runtime.evaluateAll(model, inputs).getContext();
      boolean same =
          line.answers.risk.equals(now.get("risk"))
              && line.answers.outcome.equals(now.get("outcome"))
              && line.answers.limit.compareTo((BigDecimal) now.get("limit")) == 0;
      changed += same ? 0 : 1;
    }
    return changed;
  }
}
