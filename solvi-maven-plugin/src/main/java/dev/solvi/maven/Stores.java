package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** What the plugin needs to know of stores and baselines, none of which it opens as such. */
final class Stores {
  private Stores() {}

  /** Returns the baseline on the command line, under either of its names, or null. */
  static @Nullable String typedBaseline(Settings settings) {
    String value = settings.text("baseline", settings.typedPlainly("baseline"));
    return value == null ? null : settings.typedLocation(value);
  }

  /** Returns the absolute path or URL of the store, {@link Request#OWN_STORE}, or null. */
  static @Nullable String store(Settings settings, @Nullable String inPom) {
    String value = settings.text("store", inPom);
    return value == null || value.equals("false")
        ? null
        : value.equals(Request.OWN_STORE) ? value : settings.location("store", value);
  }

  /** Refuses a store that is the baseline: test decisions would pass for production's. */
  static void requireApart(@Nullable String store, @Nullable String baseline)
      throws IOException, MojoFailureException {
    if (store == null || baseline == null) {
      return;
    }
    boolean same =
        (SourceSpec.isUrl(store) || SourceSpec.isUrl(baseline))
            ? database(store).equals(database(baseline))
            : isSameFile(Path.of(store), Path.of(baseline));
    if (same) {
      throw new MojoFailureException(
          "solvi.store and the baseline are the same; a baseline is never written to");
    }
  }

  private static boolean isSameFile(Path one, Path other) throws IOException {
    return one.equals(other)
        || (Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other));
  }

  /** Returns what tells one database and schema from another, whoever logs in. */
  private static String database(String url) {
    Matcher schema = Pattern.compile("[?&]currentSchema=([^&]*)").matcher(url);
    return url.replaceFirst("(?s)\\?.*", "").replaceFirst("//.*@", "//").replace(":5432/", "/")
        + " "
        + (schema.find() ? schema.group(1) : "public");
  }
}
