package dev.solvi.engine.internal.edits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.classloading.BuildPlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the values in a properties or YAML file that may be shown. */
public final class PlainSettings {
  private static final Pattern KEY = Pattern.compile("^(- +)?([^\\s=:]+\\s*(=|:)\\s*)?");
  private static final Pattern COMMENT = Pattern.compile("\\s#.*");
  private static final Pattern AROUND = Pattern.compile("^[\\s\\[\"']+|[\\s\\]\"']+$");

  private PlainSettings() {}

  /** Returns each value and each element of a list, but no credential; none for another file. */
  public static List<String> valuesIn(String file, BuildPlace.Content content) throws IOException {
    var values = new ArrayList<String>();
    if (SettingsFile.isOne(file)) {
      new SettingsFile(file, content.read())
          .settings.forEach(
              (key, setting) -> {
                if (!Secrets.mayBeIn(String.join(".", key))) {
                  setting.lines().forEach(line -> addValues(line, values));
                }
              });
    }
    return values;
  }

  private static void addValues(String line, List<String> values) {
    String setting = COMMENT.matcher(line).replaceFirst("").strip();
    String value = KEY.matcher(setting).replaceFirst("");
    // A placeholder's name mixes letters and digits with its default, and is no password.
    if (!Secrets.mayBeIn(setting) && (value.startsWith("${") || !Secrets.mayBeIn("", value))) {
      for (String element : new String(value.getBytes(ISO_8859_1), UTF_8).split(",", -1)) {
        values.add(AROUND.matcher(element).replaceAll(""));
      }
    }
  }
}
