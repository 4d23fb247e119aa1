package com.acme;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.util.Map;

/** Tells a horizontal stroke from a vertical one, in 3 x 3 pixels. */
public final class Strokes {
  private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
  private final OrtSession session;

  public Strokes(byte[] model) throws OrtException {
    environment.setTelemetry(false);
    try (var options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      session = environment.createSession(model, options);
    }
  }

  public float[] probabilities(float[] pixels) throws OrtException {
    return output("probabilities", pixels);
  }

  public float[] hidden(float[] pixels) throws OrtException {
    return output("hidden", pixels);
  }

  private float[] output(String name, float[] pixels) throws OrtException {
    try (var input = OnnxTensor.createTensor(environment, new float[][] {pixels});
        var result = session.run(Map.of("pixels", input))) {
      return ((float[][]) result.get(name).orElseThrow().getValue())[0];
    }
  }
}
