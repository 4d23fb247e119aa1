package dev.solvi.engine.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Marks the cases that a blind review writes, and knows them again. They were production's
 * decisions, so reports keep their values back. Any one mark will do, as a file may be renamed and
 * a case copied.
 */
public final class ReviewedCaseMarks {
  private static final String FILE = "review-";
  private static final String NOTE = "The verdicts of blind review ";
  private static final String CASE = "reviewed ";
  private static final Pattern FILE_NAME = Pattern.compile(FILE + "[0-9a-f]{12}");
  private static final Pattern CASE_NAME = Pattern.compile(CASE + "\\w+ \\d+( of .+)?");

  /** The note stands at the top, also after a formatter has been over the file. */
  private static final int HEAD = 2048;

  private ReviewedCaseMarks() {}

  /** Returns a file's name, before its extension. */
  public static String fileName(String review) {
    return FILE + review;
  }

  public static String note(String review) {
    return NOTE + review;
  }

  /** Takes a decision's place in the baseline, such as {@code record 107}. */
  public static String caseName(String place) {
    return CASE + place;
  }

  public static boolean isOnCase(String name) {
    return name.startsWith(CASE) && CASE_NAME.matcher(name).matches();
  }

  public static boolean isOnFile(Path file) {
    if (FILE_NAME.matcher(file.getFileName().toString()).find()) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      // Without its zero bytes, UTF-16 has these letters as any other encoding does.
      return new String(in.readNBytes(HEAD), ISO_8859_1).replace("\0", "").contains(NOTE);
    } catch (IOException reportedWhenItIsRun) {
      return false;
    }
  }
}
