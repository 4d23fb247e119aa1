package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a task returns, as bytes that any of Spark's serializers can carry. */
enum TaskReply {
  /** The file that the step is for. */
  OUTPUT,
  /** What a slice must know of the whole baseline before it can have a tally. */
  QUESTIONS,
  /** A result for the user. As an exception, Spark would retry it and log it. */
  STOPPED;

  byte[] with(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return with(in);
    }
  }

  private byte[] with(InputStream content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    bytes.write(name().charAt(0));
    content.transferTo(bytes);
    return bytes.toByteArray();
  }

  static byte[] stopped(GoalResult result) throws IOException {
    var bytes = new ByteArrayOutputStream();
    Wire.write(bytes, result);
    return STOPPED.with(new ByteArrayInputStream(bytes.toByteArray()));
  }

  boolean isKindOf(byte[] reply) {
    return reply[0] == name().charAt(0);
  }

  static InputStream contentOf(byte[] reply) {
    return new ByteArrayInputStream(reply, 1, reply.length - 1);
  }
}
