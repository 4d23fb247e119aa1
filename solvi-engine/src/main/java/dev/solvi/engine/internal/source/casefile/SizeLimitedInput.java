package dev.solvi.engine.internal.source.casefile;

import dev.solvi.internal.json.JsonReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream that fails as soon as one value has taken more of it than a state may. */
final class SizeLimitedInput extends FilterInputStream {
  /** Room for the rest of a case, and for what the parser reads ahead. */
  private static final int SLACK = 64 << 10;

  /** Raised in the middle of the oversized value, before it has been held in memory. */
  static final class TooLarge extends IOException {
    TooLarge() {
      super("a case is larger than " + (JsonReader.MAX_BYTES >> 20) + " MB, which is the limit");
    }
  }

  private long used;

  SizeLimitedInput(InputStream in) {
    super(in);
  }

  /** Starts to meter the next value. */
  void restart() {
    used = 0;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    used += Math.max(count, 0);
    if (used > JsonReader.MAX_BYTES + SLACK) {
      throw new TooLarge();
    }
    return count;
  }
}
