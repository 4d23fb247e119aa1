package dev.solvi.spring;

import dev.solvi.spring.internal.recording.RecordingBeans;
import dev.solvi.spring.internal.recording.RecordingCondition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;

/**
 * Records the methods that {@code solvi.record} names in the store at {@code solvi.store}, with the
 * calls that they make to repositories and clients. A {@link dev.solvi.store.Recorder} or {@link
 * dev.solvi.store.DecisionStore} bean of the application's own takes the place of that store.
 */
@AutoConfiguration
@Conditional(RecordingCondition.class)
@Import(RecordingBeans.class)
public final class SolviAutoConfiguration {
  SolviAutoConfiguration() {}
}
