package dev.solvi.engine.internal.report;

import dev.solvi.internal.json.Sha256;
import java.util.regex.Pattern;

/** The checksum that a generated file carries of itself, by which a person's edit is known. */
public final class GeneratedFileChecksum {
  /** Stands in a draft where the checksum belongs, before any text of the user's. */
  public static final String BLANK = "checksum 000000000000";

  private static final Pattern ANY = Pattern.compile("checksum \\p{XDigit}{12}");

  private GeneratedFileChecksum() {}

  /** Returns the draft with its checksum filled in. */
  public static String onto(String draft) {
    return ANY.matcher(draft).replaceFirst(of(draft));
  }

  public static boolean holds(String text) {
    return text.contains(of(text));
  }

  /** Git may change the ends of lines, which is no edit. */
  private static String of(String text) {
    String draft = ANY.matcher(text).replaceFirst(BLANK).replace("\r\n", "\n");
    return "checksum " + Sha256.of(draft).substring(0, 12);
  }
}
