package dev.solvi.engine.internal.edits;

import java.util.regex.Pattern;

/** Tells whether a setting may hold a credential, by its key or by its value. It errs to yes. */
final class Secrets {
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i:passw|passphrase|passcode|pwd|secret|token|credential|private|signature|signing|hmac"
              + "|jwt|bearer|authori[sz]ation|webhook|jaas|(api|access|license)\\W?key"
              + "|(?<![a-z])(keys?|pass|pw|pin|salt|auth|dsn|cert)(?![a-z]))"
              + "|[a-z](Keys?|Pass|Pin|Salt|Auth)(?![a-z])"
              + "|//[^/\\s]*@|ENC\\(|\\{cipher}|-----BEGIN"
              // A long run of letters and digits, as a generated key is.
              + "|(?=[\\w+]*\\d)(?=[\\w+]*[A-Za-z])[\\w+]{20}");

  private Secrets() {}

  static boolean mayBeIn(String text) {
    return SECRET.matcher(text).find();
  }
}
