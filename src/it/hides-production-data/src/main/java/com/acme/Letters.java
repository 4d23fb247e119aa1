package com.acme;

import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.util.Map;

/** Prints its input, throws it, takes the JVM down with it, and records itself. */
public class Letters {
  private final Recorder recorder = Recorder.strict(DecisionStore.open("own.jsonl"));

  public String greet(String name, int visits) {
    System.out.println(name);
    System.err.println(name);
    if (visits < 0) {
      System.exit(3);
    }
    if (visits == 0) {
      throw new IllegalStateException(name);
    }
    return recorder.record("letters", Map.of("name", name), () -> "Hello " + name);
  }
}
