package dev.solvi.engine.internal.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A location with wildcards, as the deepest folder that exists and a pattern below it. It is never
 * made a {@link Path}, which on Windows cannot hold a wildcard.
 *
 * @param pattern its separator is "/"
 */
public record FileGlob(Path folder, String pattern) {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** Returns null for an absolute location that is a plain path, whether or not it exists. */
  public static @Nullable FileGlob in(String location) {
    var whole = new File(location);
    if (!WILDCARD.matcher(location).find() || whole.exists()) {
      return null;
    }
    File folder = whole.getParentFile();
    while (folder != null && !folder.isDirectory()) {
      folder = folder.getParentFile();
    }
    String below = folder == null ? "" : whole.getPath().substring(folder.getPath().length());
    return folder == null || !WILDCARD.matcher(below).find()
        ? null
        : new FileGlob(
            folder.toPath().normalize(),
            below.replace(File.separatorChar, '/').replaceFirst("^/", ""));
  }

  /** Returns a path or a glob as the console shows it. */
  public static String onConsole(String location, ModuleLayout layout) {
    FileGlob glob = in(location);
    if (glob == null) {
      return layout.onConsole(Path.of(location));
    }
    String folder = layout.onConsole(glob.folder);
    return folder.isEmpty() ? glob.pattern : folder + "/" + glob.pattern;
  }

  /**
   * Returns the files and folders that match.
   *
   * @throws PatternSyntaxException if the pattern is malformed
   */
  List<Path> matches() throws IOException {
    PathMatcher matcher = matcher();
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return all.skip(1).filter(path -> matcher.matches(folder.relativize(path))).toList();
    }
  }

  /** Returns those of some files below the folder that match, or lie in a folder that does. */
  List<Path> among(Collection<Path> files) {
    PathMatcher matcher = matcher();
    return files.stream()
        .filter(
            file ->
                Stream.iterate(folder.relativize(file), Objects::nonNull, Path::getParent)
                    .anyMatch(matcher::matches))
        .toList();
  }

  private PathMatcher matcher() {
    // As in a shell, "**/" also stands for no folder at all.
    return folder.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
  }

  @Override
  public String toString() {
    return new File(folder.toFile(), pattern).getPath();
  }
}
