package com.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** As much of Protocol Buffers' encoding as an ONNX file needs. */
final class Message {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Message put(int field, int number) {
    varint(field << 3);
    varint(number);
    return this;
  }

  Message put(int field, byte[] bytes) {
    varint(field << 3 | 2);
    varint(bytes.length);
    out.writeBytes(bytes);
    return this;
  }

  Message put(int field, String text) {
    return put(field, text.getBytes(UTF_8));
  }

  Message put(int field, Message message) {
    return put(field, message.bytes());
  }

  byte[] bytes() {
    return out.toByteArray();
  }

  private void varint(int number) {
    int rest = number;
    for (; rest > 0x7f; rest >>>= 7) {
      out.write(rest & 0x7f | 0x80);
    }
    out.write(rest);
  }
}
