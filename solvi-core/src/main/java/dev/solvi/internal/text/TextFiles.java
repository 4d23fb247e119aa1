package dev.solvi.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens text that may be gzipped, and UTF-8 or UTF-16, with or without a byte-order mark. */
public final class TextFiles {
  /**
   * Stands in for bytes that are not of the charset. It is no character, so no real text has it.
   */
  public static final char UNDECODABLE = '\uffff';

  /** What a {@code ZipException} or an {@code EOFException} from an opened file means. */
  public static final String DAMAGED = "the file is gzipped, and damaged or cut off";

  private static final String MARK = "\uFEFF";
  private static final int BUFFER = 64 << 10;

  /** How many bytes Jackson needs to tell the encoding. */
  private static final int HEAD = 4;

  private TextFiles() {}

  /**
   * Opens a file, after any byte-order mark. The charset applies unless the first bytes show one.
   */
  public static Reader open(Path file, Charset otherwise) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    try {
      byte[] head = peek(in);
      if (head.length > 1 && head[0] == 0x1f && head[1] == (byte) 0x8b) {
        in = new BufferedInputStream(new GzipWithoutReadAhead(in), BUFFER);
        head = peek(in);
      }
      Charset charset = charsetOf(head, otherwise);
      if (startsWithMark(head, charset)) {
        in.skipNBytes(MARK.getBytes(charset).length);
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

  /**
   * Returns the charset that Jackson detects in a text's first bytes: UTF-16 with or without a
   * byte-order mark, or UTF-8 with one. Other charsets cannot be detected reliably, and are never
   * guessed.
   */
  public static Charset charsetOf(byte[] text, Charset otherwise) throws IOException {
    byte[] head = " ".repeat(HEAD).getBytes(UTF_8);
    System.arraycopy(text, 0, head, 0, Math.min(text.length, HEAD));
    if (head[0] > 0 && head[1] > 0) {
      return otherwise; // two ASCII characters, which spares loading the detector
    }
    try {
      JsonEncoding detected = JacksonDetector.INSTANCE.detect(head);
      if (detected.bits() == 16) {
        return Charset.forName(detected.getJavaName());
      }
      return startsWithMark(head, UTF_8) ? UTF_8 : otherwise;
    } catch (CharConversionException binary) {
      return otherwise; // whoever reads it reports the line
    }
  }

  private static boolean startsWithMark(byte[] head, Charset charset) {
    return new String(head, charset).startsWith(MARK);
  }

  /** Replaces a file so that a crash leaves the old content or the new. */
  public static void replace(Path file, byte[] content) throws IOException {
    try (var staged = new StagedFile(file)) {
      Files.write(staged.path(), content);
      staged.replace();
    }
  }

  private static byte[] peek(InputStream in) throws IOException {
    in.mark(HEAD);
    byte[] head = in.readNBytes(HEAD);
    in.reset();
    return head;
  }

  /** A subclass, since the constructors of the detector's context differ between versions. */
  private static final class JacksonDetector extends JsonFactory {
    static final JacksonDetector INSTANCE = new JacksonDetector();

    JsonEncoding detect(byte[] head) throws IOException {
      IOContext context = _createContext(ContentReference.unknown(), false);
      return new ByteSourceJsonBootstrapper(context, head, 0, head.length).detectEncoding();
    }
  }

  /**
   * Reports no bytes as available. Otherwise a buffer would read ahead, and on meeting a cut-off
   * end would lose the good text that it had already read.
   */
  private static final class GzipWithoutReadAhead extends GZIPInputStream {
    GzipWithoutReadAhead(InputStream in) throws IOException {
      super(in, BUFFER);
    }

    @Override
    public int available() {
      return 0;
    }
  }
}
