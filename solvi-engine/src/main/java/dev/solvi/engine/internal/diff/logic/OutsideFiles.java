package dev.solvi.engine.internal.diff.logic;

import dev.solvi.engine.internal.files.BaselinePaths;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.files.ReadableFiles;
import dev.solvi.engine.internal.files.StoreSignature;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.internal.json.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files beside the class path that a module's code or Spring Boot may read. All of a
 * folder that the code names is part of the logic. But it may also hold exports, so a copy of the
 * module gets only some of its files, and the digest of the whole.
 */
final class OutsideFiles {
  /** Builds, tools or production write these, so they differ between checkouts. */
  private static final Pattern NO_CONFIGURATION =
      Pattern.compile(
          "(?i).*\\.(db(-\\w+)?|sqlite|jsonl|log|tally)(\\.gz|\\.lock)?|.*\\.(md|iml|java)"
              + "|(.*/)?(pom\\.xml|\\.DS_Store|(target|node_modules|\\.git|\\.idea)/.*)|(.*/)?"
              + ModuleLayout.ACCEPT_FILE);

  /** Settings and rules, in formats that nobody exports data in. */
  private static final Pattern SETTINGS =
      Pattern.compile("(?is).*\\.(properties|ya?ml|conf|toml|ini|drl|dmn)");

  private static final Pattern UNFINISHED = Pattern.compile(".*(\\w[._-]|/[\\w-]+)");
  private static final long LARGE = 16 << 20;

  private final ModuleLayout layout;
  private final Request.Diff diff;
  private final Collection<String> starts;
  private final SortedMap<String, Path> files = new TreeMap<>();
  private final SortedMap<String, String> folders = new TreeMap<>();
  private final Set<Path> toCopy = new TreeSet<>();
  private @Nullable BaselinePaths baseline;

  /** Finds the files whose paths have one of these starts. */
  OutsideFiles(ModuleLayout layout, Request.Diff diff, Collection<String> starts)
      throws IOException {
    this.layout = layout;
    this.diff = diff;
    this.starts = starts;
    for (String start : starts) {
      try {
        addStartingWith(start);
      } catch (InvalidPathException | AccessDeniedException | UncheckedIOException unreadable) {
        // What the code cannot read either is no part of its logic.
      }
    }
    for (Path folder : List.of(layout.base(), layout.base().resolve("config"))) {
      for (Path file : matching(folder, "application*.{yml,yaml,properties}")) {
        addFile(file);
      }
    }
  }

  /** Returns the digest of each file, and of each folder as a whole, by its name. */
  SortedMap<String, String> digests() throws IOException {
    var digests = new TreeMap<>(folders);
    digests.values().removeIf(String::isEmpty);
    for (Map.Entry<String, Path> file : files.entrySet()) {
      digests.put(file.getKey(), digest(file.getValue()));
    }
    return digests;
  }

  /**
   * Returns the digests that a copy of the module cannot compute; empty if nothing there counts.
   */
  Map<String, String> folders() {
    return folders;
  }

  List<Path> toCopy() {
    return List.copyOf(toCopy);
  }

  /** Only a text that looks unfinished stands for longer names too. */
  private void addStartingWith(String start) throws IOException {
    Path path = layout.base().resolve(start.strip()).normalize();
    Path parent = path.getParent();
    if (parent == null || layout.base().startsWith(path)) {
      return;
    }
    Map<String, String> ofTheOriginal = diff.logic().folders();
    String whole = nameOf(path) + "/*";
    boolean exists =
        Files.exists(path) || (ofTheOriginal != null && ofTheOriginal.containsKey(whole));
    boolean unfinished = !exists && UNFINISHED.matcher(start).matches();
    String key = unfinished ? nameOf(path) + "*/*" : whole;
    var inside = new TreeMap<String, String>();
    for (Path each : unfinished ? matching(parent, path.getFileName() + "*") : List.of(path)) {
      if (!Files.isDirectory(each)) {
        addFile(each);
      } else if (ofTheOriginal == null && !each.startsWith(layout.target())) {
        addFolder(each, inside);
      }
    }
    if (ofTheOriginal != null && ofTheOriginal.containsKey(key)) {
      folders.put(key, ofTheOriginal.get(key));
    } else if (!inside.isEmpty()) {
      folders.put(key, Sha256.of(inside.toString()));
    } else if (ofTheOriginal == null && exists && !files.containsValue(path)) {
      folders.put(key, ""); // so that a copy does not take it for the start of other names
    }
  }

  private static List<Path> matching(Path folder, String glob) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (var found = Files.newDirectoryStream(folder, glob)) {
      return StreamSupport.stream(found.spliterator(), false).toList();
    }
  }

  private void addFile(Path file) throws IOException {
    if (counts(file) || (isATable(file) && !isOfTheBaseline(file))) {
      files.put(nameOf(file), file);
      toCopy.add(file);
    }
  }

  private void addFolder(Path folder, Map<String, String> digests) throws IOException {
    for (Path file : ReadableFiles.below(folder)) {
      if (counts(file)) {
        digests.put(nameOf(file), digest(file));
        if (SETTINGS.matcher(file.toString()).matches() || isSpeltOut(folder.relativize(file))) {
          toCopy.add(file);
        }
      }
    }
  }

  /** Whether the code has the rest of the path too, as in {@code Path.of("data", "price.txt")}. */
  private boolean isSpeltOut(Path rest) {
    return starts.contains(rest.toString().replace(File.separatorChar, '/'))
        || StreamSupport.stream(rest.spliterator(), false)
            .allMatch(name -> starts.contains(name.toString()));
  }

  private boolean counts(Path file) throws IOException {
    return isReadable(file)
        && !NO_CONFIGURATION.matcher(nameOf(file)).matches()
        && !isOfTheBaseline(file);
  }

  private boolean isReadable(Path file) {
    return Files.isRegularFile(file) && Files.isReadable(file) && !file.startsWith(layout.target());
  }

  /** JSON Lines that the code names in full, and that are no store, are data for it to read. */
  private boolean isATable(Path file) throws IOException {
    String name = nameOf(file);
    return name.matches(".*\\.jsonl(\\.gz)?")
        && (starts.contains(name) || starts.contains("./" + name))
        && isReadable(file)
        && !StoreSignature.isIn(file);
  }

  /** A copy of the module has none of it. */
  private boolean isOfTheBaseline(Path file) throws IOException {
    if (diff.logic().folders() != null) {
      return false;
    }
    if (baseline == null) {
      baseline = new BaselinePaths(diff.baseline().location());
    }
    return baseline.has(file);
  }

  private String nameOf(Path file) {
    return layout.base().relativize(file).toString().replace(File.separatorChar, '/');
  }

  static String digest(Path file) throws IOException {
    if (Files.size(file) < LARGE) {
      return Sha256.of(LogicFiles.content(Files.readAllBytes(file)));
    }
    try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      return in.transferTo(OutputStream.nullOutputStream()) + " " + in.getChecksum().getValue();
    }
  }
}
