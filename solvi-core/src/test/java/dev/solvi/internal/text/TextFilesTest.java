package dev.solvi.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void unicodeOfAnyLengthIsReadWithOrWithoutAMark(Charset charset) throws IOException {
    for (String text : List.of("", "a", "ab", "Zoë;12 €\r\n")) {
      assertThat(read(text.getBytes(charset), UTF_8)).isEqualTo(text);
      assertThat(read(("\uFEFF" + text).getBytes(charset), ISO_8859_1)).isEqualTo(text);
    }
  }

  @Test
  void anotherCharsetIsUsedOnlyIfItIsGiven() throws IOException {
    byte[] latin = "Zoë!".getBytes(ISO_8859_1);
    assertThat(read(latin, ISO_8859_1)).isEqualTo("Zoë!");
    assertThat(read(latin, UTF_8)).isEqualTo("Zo" + TextFiles.UNDECODABLE + "!");
  }

  @Test
  void aStartThatFitsNoEncodingIsLeftToTheReader() throws IOException {
    assertThat(read(new byte[] {0, 0, 'a', 0}, UTF_8)).isEqualTo("\0\0a\0");
  }

  private String read(byte[] bytes, Charset otherwise) throws IOException {
    var text = new StringWriter();
    try (Reader reader = TextFiles.open(Files.write(folder.resolve("a"), bytes), otherwise)) {
      reader.transferTo(text);
    }
    return text.toString();
  }
}
