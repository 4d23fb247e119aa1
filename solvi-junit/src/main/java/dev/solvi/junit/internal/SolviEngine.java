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
    var parameters = new Parameters(request.getConfigurationParameters());
    Selection.of(request, id)
        .forEach(
            (type, selection) -> {
              MarkerNode marker = Discovery.of(id, type, parameters);
              selection.narrow(marker);
              engine.addChild(marker);
            });
    return engine;
  }

  @Override
  public void execute(ExecutionRequest request) {
    EngineExecutionListener listener = request.getEngineExecutionListener();
    TestDescriptor engine = request.getRootTestDescriptor();
    var parameters = new Parameters(request.getConfigurationParameters());
    listener.executionStarted(engine);
    for (TestDescriptor marker : engine.getChildren()) {
      if (parameters.skip()) {
        listener.executionSkipped(marker, "solvi.skip is set");
      } else {
        new Execution((MarkerNode) marker, listener).run();
      }
    }
    listener.executionFinished(engine, TestExecutionResult.successful());
  }
}
