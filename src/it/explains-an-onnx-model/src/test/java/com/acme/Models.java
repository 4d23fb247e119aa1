package com.acme;

import ai.onnxruntime.OrtException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Builds the ONNX model. The field numbers are those of onnx.proto. */
public final class Models {
  private static final int FLOAT = 1;
  private static final int IR_VERSION = 8;
  private static final int OPSET = 13;

  private Models() {}

  /** A hidden unit for each row and each column fires with the ink in it above 12. */
  public static Strokes strokes() throws OrtException {
    float[] lines = new float[9 * 6];
    for (int pixel = 0; pixel < 9; pixel++) {
      lines[6 * pixel + pixel / 3] = 1;
      lines[6 * pixel + 3 + pixel % 3] = 1;
    }
    float[] votes = {.3f, 0, .3f, 0, .3f, 0, 0, .25f, 0, .25f, 0, .25f};
    Message graph =
        new Message()
            .put(1, node("Gemm", "ink", "pixels", "lines", "threshold"))
            .put(1, node("Relu", "hidden", "ink"))
            .put(1, node("MatMul", "logits", "hidden", "votes"))
            .put(1, node("Softmax", "probabilities", "logits"))
            .put(2, "strokes")
            .put(5, tensor("lines", 9, lines))
            .put(5, tensor("threshold", 1, -12))
            .put(5, tensor("votes", 6, votes))
            .put(11, row("pixels", 9))
            .put(12, row("probabilities", 2))
            .put(12, row("hidden", 6));
    return new Strokes(
        new Message().put(1, IR_VERSION).put(7, graph).put(8, new Message().put(2, OPSET)).bytes());
  }

  private static Message node(String operator, String output, String... inputs) {
    var node = new Message();
    for (String input : inputs) {
      node.put(1, input);
    }
    return node.put(2, output).put(4, operator);
  }

  private static Message tensor(String name, int rows, float... values) {
    ByteBuffer data = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    data.asFloatBuffer().put(values);
    return new Message()
        .put(1, rows)
        .put(1, values.length / rows)
        .put(2, FLOAT)
        .put(8, name)
        .put(9, data.array());
  }

  private static Message row(String name, int width) {
    Message shape =
        new Message().put(1, new Message().put(1, 1)).put(1, new Message().put(1, width));
    Message type = new Message().put(1, new Message().put(1, FLOAT).put(2, shape));
    return new Message().put(1, name).put(2, type);
  }
}
