package dev.solvi.internal.bind;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class BindExceptionTest {
  @Test
  void keepsItsMessageAndStackWhenItIsSerialized() throws Exception {
    BindException thrown = BindException.misfit(TextNode.valueOf("x"), "an int").under("age");
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(thrown);
    }

    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      var read = (IllegalArgumentException) in.readObject();
      assertThat(read).hasMessage("age: \"x\" is not an int");
      assertThat(read.getStackTrace()).hasSameSizeAs(thrown.getStackTrace());
    }
  }
}
