package dev.solvi.spring.internal.recording;

import dev.solvi.spring.internal.beans.SolviSetupException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Has Spring Boot print a fault in solvi's properties without a stack trace. */
public final class SetupFailureAnalyzer extends AbstractFailureAnalyzer<SolviSetupException> {
  @Override
  protected FailureAnalysis analyze(Throwable failure, SolviSetupException cause) {
    return new FailureAnalysis(
        cause.getMessage(), "Mend the property, or start with solvi.enabled=false.", cause);
  }
}
