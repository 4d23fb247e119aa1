package dev.solvi.engine.internal.diff.reads;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.files.BaselinePaths;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.json.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This machine's files, as far as a slice and its merge must agree on them. Thread-safe. */
final class BuildFiles {
  static final String NOTHING = "";

  /** Credentials, tallies, and what version control and the desktop leave. */
  private static final Pattern NO_INPUT =
      Pattern.compile("(?is).*\\.(jks|p12|pfx|pem|crt|tally)|\\.(pgpass|git|DS_Store)");

  private static final Pattern SETTINGS = Pattern.compile("application.*\\.(properties|ya?ml|xml)");

  private final ModuleLayout layout;
  private final String location;
  private @Nullable BaselinePaths baseline;

  /**
   * The class path, which a tally's origin has, the places for scratch, and those of the kernel.
   */
  private final Set<Path> apart = new HashSet<>();

  BuildFiles(GoalContext context, Request.Diff diff) {
    this.layout = context.layout();
    this.location = diff.baseline().location();
    var places = new ArrayList<>(List.of(context.scratch(), layout.results()));
    Stream.of("/proc", "/sys", "/dev").map(Path::of).forEach(places::add);
    places.addAll(layout.classes());
    places.addAll(diff.against().classes());
    diff.logic().libraries().forEach(library -> places.add(library.file()));
    Stream.of("java.class.path", "java.home", "java.io.tmpdir", ForkFolder.STAGING)
        .flatMap(name -> Stream.of(System.getProperty(name, "").split(File.pathSeparator, -1)))
        .filter(place -> !place.isEmpty())
        .forEach(place -> places.add(Path.of(place)));
    places.stream()
        .map(place -> place.toAbsolutePath().normalize())
        .flatMap(place -> Stream.of(place, real(place)))
        .filter(place -> !layout.target().startsWith(place))
        .filter(place -> !real(layout.base()).startsWith(place))
        .forEach(apart::add);
  }

  /** Returns a path without its links, as the JVM has those of its class path and its folder. */
  static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      return path;
    }
  }

  /** Takes an absolute, normal path. */
  boolean counts(Path path) {
    for (Path place = path; place != null; place = place.getParent()) {
      if (apart.contains(place)) {
        return false;
      }
    }
    return !NO_INPUT.matcher(String.valueOf(path.getFileName())).matches();
  }

  /** What cannot be read is nothing to the code either. */
  String digest(Path path, FileRead.Kind kind, Set<String> output) {
    try {
      if (Files.isRegularFile(path)) {
        return isOfTheBaseline(path) || isAnEmptyDatabase(path)
            ? NOTHING
            : LogicDigest.ofAFile(path);
      } else if (kind == FileRead.Kind.CONTENT) {
        boolean everywhere =
            layout.target().startsWith(path) || Path.of("").toAbsolutePath().startsWith(path);
        return everywhere || holdsAFile(path) ? "a folder" : NOTHING;
      }
      String names =
          entries(path, kind).stream()
              .map(entry -> path.relativize(entry).toString().replace(File.separatorChar, '/'))
              .filter(name -> !output.contains(name))
              .sorted()
              .collect(joining("\n"));
      return names.isEmpty() ? NOTHING : Sha256.of(names);
    } catch (IOException | UncheckedIOException unreadable) {
      return NOTHING;
    }
  }

  private synchronized boolean isOfTheBaseline(Path file) {
    try {
      if (baseline == null) {
        baseline = new BaselinePaths(location);
      }
      return baseline.has(file);
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** SQLite leaves such a file where it was asked to read one that is missing. */
  private static boolean isAnEmptyDatabase(Path file) throws IOException {
    return Files.size(file) == 0 && file.toString().matches("(?s).*\\.(db|sqlite)3?");
  }

  private List<Path> entries(Path folder, FileRead.Kind kind) throws IOException {
    boolean settings = kind == FileRead.Kind.SETTINGS;
    try (Stream<Path> all = Files.walk(folder, settings ? 2 : 1, FileVisitOption.FOLLOW_LINKS)) {
      return all.skip(1)
          .filter(it -> !settings || SETTINGS.matcher(String.valueOf(it.getFileName())).matches())
          .filter(it -> !it.equals(layout.target()) && holdsAFile(it))
          .toList();
    }
  }

  /** A folder without any is as good as none, since a checkout would lack it. */
  private boolean holdsAFile(Path place) {
    if (!counts(place)) {
      return false;
    }
    try (Stream<Path> all = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
      return all.anyMatch(it -> Files.isRegularFile(it) && counts(it) && !isOfTheBaseline(it));
    } catch (IOException | UncheckedIOException unreadable) {
      return false;
    }
  }
}
