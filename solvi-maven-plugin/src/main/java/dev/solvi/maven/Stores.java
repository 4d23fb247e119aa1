package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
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

  /** Refuses a store that is the baseline: test decisions would pass for production's. */
  static void requireApart(@Nullable String store, @Nullable String baseline)
      throws IOException, MojoFailureException {
    if (store == null || baseline == null) {
      return;
    }
    boolean same =
        (Feed.isUrl(store) || Feed.isUrl(baseline))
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

  /**
   * Returns {@code group:artifact:version} of each library that only some stores and files need.
   */
  static List<String> librariesFor(Request.Goal goal) throws IOException {
    var versions = new Properties();
    try (InputStream in = Stores.class.getResourceAsStream("libraries.properties")) {
      versions.load(in);
    }
    var libraries = new ArrayList<String>();
    for (String location : goal.locations()) {
      String library = versions.getProperty(Feed.formatOf(location).name());
      if (library != null) {
        libraries.add(library);
      }
    }
    return libraries;
  }
}
