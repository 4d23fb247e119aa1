package dev.solvi.bench.ask;

import dev.solvi.bench.ask.AskBenchmark.Form;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs each method of {@link AskBenchmark} under JMH, in a JVM of its own. */
public final class AskComparison implements Comparison {
  private static final int WARM_UP_SECONDS = 5;
  private static final Target TARGET = new Target.Costs(2);

  @Override
  public String name() {
    return "ask";
  }

  @Override
  public List<Row> run(Options options) throws RunnerException {
    var rows = new ArrayList<Row>();
    for (Form form : Form.values()) {
      Samples oneHash = measure("oneHash", form, options);
      Samples chained = measure("chained", form, options);
      for (String method : List.of("hash", "toJson")) {
        String job = "`ask` of " + (form == Form.RECORD ? "a record" : "JSON text");
        job += ", `" + method + "()`";
        Samples solvi = measure(method, form, options);
        rows.add(new Row(job + "; the peer hashes once", solvi, oneHash, TARGET));
        rows.add(new Row(job + "; the peer chains", solvi, chained, TARGET));
      }
    }
    return rows;
  }

  private static Samples measure(String method, Form form, Options options) throws RunnerException {
    var settings =
        new OptionsBuilder()
            .include(AskBenchmark.class.getName() + "." + method + "$")
            .param("form", form.name())
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MICROSECONDS)
            .forks(1)
            .warmupIterations(WARM_UP_SECONDS)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(options.repeats())
            .measurementTime(TimeValue.seconds(1))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    List<Double> micros =
        new Runner(settings)
            .runSingle().getBenchmarkResults().stream()
                .flatMap(fork -> fork.getIterationResults().stream())
                .map(iteration -> iteration.getPrimaryResult().getScore())
                .toList();
    var samples = new Samples(micros, "us");
    System.out.println(method + " of " + form + ": " + samples);
    return samples;
  }
}
