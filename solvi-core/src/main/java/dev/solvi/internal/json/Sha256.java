package dev.solvi.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256 of text as lower-case hex. One instance serves one thread. */
public final class Sha256 {
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(UTF_8);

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
    byte[] hash = digest.digest(text.toString().getBytes(UTF_8));
    // On Java 17, HexFormat takes longer over a short text's hash than hashing it does.
    byte[] hex = new byte[2 * hash.length];
    for (int i = 0; i < hash.length; i++) {
      hex[2 * i] = DIGITS[(hash[i] >> 4) & 0xf];
      hex[2 * i + 1] = DIGITS[hash[i] & 0xf];
    }
    return new String(hex, StandardCharsets.ISO_8859_1);
  }
}
