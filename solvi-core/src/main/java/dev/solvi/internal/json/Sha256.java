package dev.solvi.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256 of text as lower-case hex. Thread-safe. */
public final class Sha256 {
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(UTF_8);

  private static final ThreadLocal<MessageDigest> DIGEST =
      ThreadLocal.withInitial(Sha256::newDigest);

  private Sha256() {}

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform must have SHA-256", e);
    }
  }

  /** Hashes the UTF-8 form of the text. */
  public static String of(CharSequence text) {
    return hex(DIGEST.get().digest(text.toString().getBytes(UTF_8)));
  }

  /** Hashes the concatenation of two texts without building it. */
  public static String of(String head, String rest) {
    byte[] second = rest.getBytes(UTF_8); // first, so that a full heap leaves the digest empty
    MessageDigest digest = DIGEST.get();
    digest.update(head.getBytes(UTF_8));
    return hex(digest.digest(second));
  }

  private static String hex(byte[] hash) {
    // On Java 17, HexFormat takes longer over a short text's hash than hashing it does.
    byte[] hex = new byte[2 * hash.length];
    for (int i = 0; i < hash.length; i++) {
      hex[2 * i] = DIGITS[(hash[i] >> 4) & 0xf];
      hex[2 * i + 1] = DIGITS[hash[i] & 0xf];
    }
    return new String(hex, StandardCharsets.ISO_8859_1);
  }
}
