package dev.solvi.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 of text as lower-case hex. One instance serves one thread. */
public final class Sha256 {
  private static final HexFormat HEX = HexFormat.of();

  private final MessageDigest digest;

  public Sha256() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform must have SHA-256", e);
    }
  }

  /** Hashes the UTF-8 form of the text. */
  public String of(CharSequence text) {
    return HEX.formatHex(digest.digest(text.toString().getBytes(UTF_8)));
  }
}
