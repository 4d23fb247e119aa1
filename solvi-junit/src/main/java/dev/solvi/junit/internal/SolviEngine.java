package dev.solvi.junit.internal;

import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/** The entry point. It keeps to what JUnit 5.8 and 6 have in common. */
public final class SolviEngine implements TestEngine {
  /** For the service loader. */
  public SolviEngine() {}

  @Override
  public String getId() {
    return "solvi";
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    var engine = new EngineDescriptor(id, "solvi");
    var settings = new JUnitSettings(request.getConfigurationParameters());
    MarkerSelection.of(request, id)
        .forEach(
            (type, selection) -> {
              MarkerNode marker = TestLister.of(id, type, settings);
              selection.narrow(marker);
              engine.addChild(marker);
            });
    return engine;
  }

  @Override
  public void execute(ExecutionRequest request) {
    EngineExecutionListener listener = request.getEngineExecutionListener();
    TestDescriptor engine = request.getRootTestDescriptor();
    var settings = new JUnitSettings(request.getConfigurationParameters());
    listener.executionStarted(engine);
    for (TestDescriptor marker : engine.getChildren()) {
      if (settings.skip()) {
        listener.executionSkipped(marker, "solvi.skip is set");
      } else {
        new MarkerExecution((MarkerNode) marker, listener).run();
      }
    }
    listener.executionFinished(engine, TestExecutionResult.successful());
  }
}
