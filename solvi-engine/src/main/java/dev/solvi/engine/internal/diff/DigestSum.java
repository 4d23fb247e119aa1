package dev.solvi.engine.internal.diff;

import dev.solvi.internal.json.Sha256;
import java.util.HexFormat;

/** The digest of some texts, which does not depend on the order in which they are added. */
record DigestSum(long high, long low) {
  static final DigestSum ZERO = new DigestSum(0, 0);

  static DigestSum of(CharSequence text) {
    String hex = Sha256.of(text);
    return new DigestSum(
        HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
  }

  DigestSum plus(DigestSum other) {
    return new DigestSum(high + other.high, low + other.low);
  }

  /** Returns a short digest of this and a text. The sum itself is never written down. */
  String seal(String text) {
    return Sha256.of(high + " " + low + " " + text).substring(0, 16);
  }

  /** Returns a short digest of this and another sum. */
  String seal(DigestSum other) {
    return seal(other.high + " " + other.low);
  }
}
