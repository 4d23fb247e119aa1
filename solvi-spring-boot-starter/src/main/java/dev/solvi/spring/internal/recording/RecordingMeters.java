package dev.solvi.spring.internal.recording;

import dev.solvi.store.Recorder;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.Supplier;

/** Shows a recorder's counts in Micrometer. */
record RecordingMeters(Supplier<Recorder> recorder) implements MeterBinder {
  @Override
  public void bindTo(MeterRegistry registry) {
    FunctionCounter.builder(
            "solvi.decisions.recorded", recorder, it -> (double) it.get().counts().recorded())
        .description("Decisions that are in the store")
        .register(registry);
    FunctionCounter.builder(
            "solvi.decisions.dropped", recorder, it -> (double) it.get().counts().dropped())
        .description("Decisions that will never be in the store")
        .register(registry);
    Gauge.builder("solvi.decisions.pending", recorder, it -> (double) it.get().counts().pending())
        .description("Decisions that wait in the buffer")
        .register(registry);
  }
}
