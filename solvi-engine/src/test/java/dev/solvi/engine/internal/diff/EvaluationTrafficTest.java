package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The decisions that solvi's own requests to a service left in its store. */
class EvaluationTrafficTest extends DiffFixture {
  @Test
  void theyAreFilteredOutUnlessTheTagAsksForThem() throws Exception {
    recordLoans("main.db");
    build(STRICTER);
    List<Response> decisions;
    try (DecisionStore main = DecisionStore.openReadOnly(module.resolve("main.db").toString());
        Stream<Response> all = main.read(DecisionFilter.all())) {
      decisions = all.toList();
    }
    try (DecisionStore store = DecisionStore.open(module.resolve("mixed.db").toString())) {
      Recorder recorder = Recorder.strict(store).tagged("eu");
      recorder.accept(decisions.get(3));
      recorder.taggingEvaluations(() -> "r1").accept(decisions.get(4));
    }

    try (DecisionStore store = DecisionStore.open(module.resolve("staging.db").toString())) {
      Recorder.strict(store).taggingEvaluations(() -> "r2").accept(decisions.get(3));
    }

    diff("staging.db").fails().says("evaluation traffic is left out without -Dsolvi.tag=");
    diff("mixed.db").passes().counts("1 same, 1 filtered");
    diff("mixed.db", "tag=eu").counts("1 same, 1 filtered");
    diff("mixed.db", "tag=evaluation").counts("1 changed, 1 filtered");
    diff("mixed.db", "tag=evaluation:r1").counts("1 changed, 1 filtered");
    diff("mixed.db", "tag=*").fails().counts("1 same, 1 changed");
  }
}
