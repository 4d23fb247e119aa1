package dev.solvi.engine.internal.edits;

import java.util.regex.Pattern;

/** Tells whether a setting may hold a credential, by its key or by its value. It errs to yes. */
public final class Secrets {
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i:passw|passphrase|passcode|pwd|secret|token|credential|private|signature|signing|hmac"
              + "|jwt|bearer|authori[sz]ation|webhook|jaas|login|(api|access|license)\\W?key"
              + "|(?<![a-z])(keys?|pass|pw|pin|salt|auth|dsn|cert)(?![a-z]))"
              + "|[a-z](Keys?|Pass|Pin|Salt|Auth)(?![a-z])"
              + "|//[^/\\s]*@|ENC\\(|\\{cipher}|-----BEGIN"
              // A long run of letters and digits, as a generated key is.
              + "|(?=[\\w+]*\\d)(?=[\\w+]*[A-Za-z])[\\w+]{20}");

  /** A word that mixes letters and digits, and is longer than a duration such as PT30M. */
  private static final Pattern ODD_WORD =
      Pattern.compile("(?<![^\\s,])(?=[^\\s,]*\\d)(?=[^\\s,]*[A-Za-z])[^\\s,]{7}");

  /** A literal with digits between its letters, and no blank. A code such as PLAN2024 is none. */
  private static final Pattern ODD_LITERAL =
      Pattern.compile("\"(?=[^\"\\s]{7,}\")[^\"\\s]*[A-Za-z]\\d+[a-z]");

  /** An array or a long number that is given to a name like that of a credential. */
  private static final Pattern SECRET_NUMBERS =
      Pattern.compile(
          "((?i:secret|password|(?<![a-z])(key|pin|salt|iv)(_?bytes)?)|[a-z](Key|Pin|Salt)(Bytes)?)"
              + "[\\s\\[\\]]*=\\s*(\\{|new (byte|char)|\\d{4}|0x)");

  private Secrets() {}

  /** Takes the code that would be shown, and that around it. */
  public static boolean mayBeInCode(String shown, String context) {
    String all = (context + " " + shown).replace("private ", "");
    return SECRET_NUMBERS.matcher(all).find()
        || (shown.contains("\"") && (mayBeIn(all) || ODD_LITERAL.matcher(shown).find()));
  }

  /** Takes a setting as it is written, which starts with its key. */
  static boolean mayBeIn(String key, String setting) {
    String value = setting.startsWith(key) ? setting.substring(key.length()) : setting;
    return mayBeIn(key + " " + setting)
        || ODD_WORD.matcher(value.replaceFirst("^\\s*[=:]", "")).find();
  }

  public static boolean mayBeIn(String text) {
    return SECRET.matcher(text).find();
  }
}
