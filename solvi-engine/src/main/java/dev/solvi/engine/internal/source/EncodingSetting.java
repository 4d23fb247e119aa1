package dev.solvi.engine.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads {@code solvi.encoding}. */
public final class EncodingSetting {
  private EncodingSetting() {}

  /** Returns the charset that it names; UTF-8 if it is not set. */
  public static Charset charset(@Nullable String encoding) {
    try {
      return encoding == null || encoding.isBlank() ? UTF_8 : Charset.forName(encoding.strip());
    } catch (IllegalArgumentException e) {
      throw new RowException(
          "solvi.encoding must name an encoding such as windows-1252, not \"" + encoding + "\"");
    }
  }
}
