package dev.solvi.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.protocol.CaseFiles;
import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.Request;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** What the plugin needs to know of stores and baselines, none of which it opens as such. */
final class Stores {
  /** How each line of a JSON Lines store starts. */
  private static final String STORE_LINE = "{\"solvi\":";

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

  /** Whether a location is a store, whose decisions name their systems, and no log or export. */
  static boolean isStore(String location) throws IOException {
    Feed.Format format = Feed.formatOf(location);
    if (format != Feed.Format.JSON_LINES || !Files.isRegularFile(Path.of(location))) {
      return format == Feed.Format.SQLITE || format == Feed.Format.POSTGRESQL;
    }
    try (InputStream file = Files.newInputStream(Path.of(location));
        InputStream in = location.endsWith(".gz") ? new GZIPInputStream(file) : file) {
      return new String(in.readNBytes(STORE_LINE.length()), UTF_8).equals(STORE_LINE);
    } catch (EOFException | ZipException damaged) {
      return false; // the module that has the subject says so
    }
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
    Properties versions = versions();
    var libraries = new ArrayList<String>();
    for (String location : goal.locations()) {
      String library = versions.getProperty(Feed.formatOf(location).name());
      if (library != null) {
        libraries.add(library);
      }
    }
    if (goal.caseFiles().stream().anyMatch(CaseFiles::isCsv)) {
      libraries.add(versions.getProperty(Feed.Format.CSV.name()));
    }
    if (goal.needsTheSolver()) {
      Collections.addAll(libraries, versions.getProperty("SOLVER").split(" ", -1));
    }
    return libraries;
  }

  /** Returns what libraries.properties has. */
  static Properties versions() throws IOException {
    var versions = new Properties();
    try (InputStream in = Stores.class.getResourceAsStream("libraries.properties")) {
      versions.load(in);
    }
    return versions;
  }
}
