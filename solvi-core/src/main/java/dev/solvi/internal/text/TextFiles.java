package dev.solvi.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Opens text that may be gzipped, and UTF-8 or UTF-16, with or without a byte-order mark. */
public final class TextFiles {
  /**
   * Stands in for bytes that are not of the charset. It is no character, so no real text has it.
   */
  public static final char UNDECODABLE = '\uffff';

  /** What a {@code ZipException} or an {@code EOFException} from an opened file means. */
  public static final String DAMAGED = "the file is gzipped, and damaged or cut off";

  private static final int BUFFER = 64 << 10;

  private TextFiles() {}

  /**
   * Opens a file, after any byte-order mark. The charset applies unless the first bytes show one.
   */
  public static Reader open(Path file, Charset otherwise) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    try {
      byte[] head = peek(in);
      if (head.length > 1 && head[0] == 0x1f && head[1] == (byte) 0x8b) {
        in = new BufferedInputStream(new Unzipping(in), BUFFER);
        head = peek(in);
      }
      Charset charset = charsetOf(head, otherwise);
      byte[] mark = "\uFEFF".getBytes(charset);
      if (mark.length > 1
          && head.length >= mark.length
          && Arrays.equals(head, 0, mark.length, mark, 0, mark.length)) {
        in.skipNBytes(mark.length);
      }
      CharsetDecoder decoder =
          charset
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE)
              .replaceWith(String.valueOf(UNDECODABLE));
      return new InputStreamReader(in, decoder);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Returns the charset that a text's first bytes show, by a mark or by the zeros of UTF-16. */
  public static Charset charsetOf(byte[] head, Charset otherwise) {
    int first = head.length < 2 ? -1 : Short.toUnsignedInt(ByteBuffer.wrap(head).getShort());
    if (first == 0xfeff || (first > 0 && head[0] == 0)) {
      return StandardCharsets.UTF_16BE;
    } else if (first == 0xfffe || (first > 0 && head[1] == 0)) {
      return StandardCharsets.UTF_16LE;
    }
    return first == 0xefbb ? UTF_8 : otherwise;
  }

  /** Replaces a file so that a crash leaves the old content or the new. */
  public static void replace(Path file, byte[] content) throws IOException {
    try (var staged = new StagedFile(file)) {
      Files.write(staged.path(), content);
      staged.replace();
    }
  }

  private static byte[] peek(InputStream in) throws IOException {
    in.mark(3);
    byte[] head = in.readNBytes(3);
    in.reset();
    return head;
  }

  /**
   * Never says that more is ready. A buffer would read ahead, and if it then met a cut-off end, the
   * good text that it had gathered would be lost.
   */
  private static final class Unzipping extends GZIPInputStream {
    Unzipping(InputStream in) throws IOException {
      super(in, BUFFER);
    }

    @Override
    public int available() {
      return 0;
    }
  }
}
