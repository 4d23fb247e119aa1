package dev.solvi.engine.internal.diff.logic;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.files.StoreSignature;
import dev.solvi.internal.json.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Finds the files beside the class path that a module's code or Spring Boot may read. */
record OutsideFiles(ModuleLayout layout, String baseline) {
  /** Builds, tools or production write these, so they differ between checkouts. */
  private static final Pattern NO_CONFIGURATION =
      Pattern.compile(
          "(?i).*\\.(db(-\\w+)?|sqlite|jsonl|log)(\\.gz|\\.lock)?|.*\\.(md|iml|java)"
              + "|(.*/)?(pom\\.xml|\\.DS_Store|(target|node_modules|\\.git|\\.idea)/.*)|(.*/)?"
              + ModuleLayout.ACCEPT_FILE);

  private static final long LARGE = 16 << 20;

  /** Returns the digest of each file whose path has one of these starts. */
  SortedMap<String, String> digests(Collection<String> starts) throws IOException {
    var files = new HashSet<Path>();
    for (String start : starts) {
      try {
        addStartingWith(start, files);
      } catch (InvalidPathException | AccessDeniedException | UncheckedIOException unreadable) {
        // What the code cannot read either is no part of its logic.
      }
    }
    for (Path folder : List.of(layout.base(), layout.base().resolve("config"))) {
      if (Files.isDirectory(folder)) {
        try (var found = Files.newDirectoryStream(folder, "application*.{yml,yaml,properties}")) {
          found.forEach(files::add);
        }
      }
    }
    var digests = new TreeMap<String, String>();
    for (Path file : files) {
      String name = layout.base().relativize(file).toString().replace(File.separatorChar, '/');
      if (Files.isRegularFile(file)
          && Files.isReadable(file)
          && !file.startsWith(layout.target())
          && !(file + File.separator).startsWith(baseline + File.separator)
          && (!NO_CONFIGURATION.matcher(name).matches() || isATable(file, name, starts))) {
        digests.put(name, digest(file));
      }
    }
    return digests;
  }

  /** JSON Lines that the code names in full, and that are no store, are data for it to read. */
  private static boolean isATable(Path file, String name, Collection<String> starts)
      throws IOException {
    return name.matches(".*\\.jsonl(\\.gz)?")
        && (starts.contains(name) || starts.contains("./" + name))
        && !StoreSignature.isIn(file);
  }

  /** Only a text that looks unfinished stands for longer names too. */
  private void addStartingWith(String start, Set<Path> files) throws IOException {
    Path path = layout.base().resolve(start.strip()).normalize();
    Path folder = path.getParent();
    if (folder == null || layout.base().startsWith(path) || !Files.isDirectory(folder)) {
      return;
    }
    List<Path> named = List.of(path);
    if (start.matches(".*(\\w[._-]|/[\\w-]+)") && !Files.exists(path)) {
      try (var found = Files.newDirectoryStream(folder, path.getFileName() + "*")) {
        named = StreamSupport.stream(found.spliterator(), false).toList();
      }
    }
    for (Path each : named) {
      if (Files.isReadable(each) && !each.startsWith(layout.target())) {
        try (Stream<Path> inside = Files.walk(each, FileVisitOption.FOLLOW_LINKS)) {
          inside.forEach(files::add);
        }
      }
    }
  }

  private static String digest(Path file) throws IOException {
    if (Files.size(file) < LARGE) {
      return Sha256.of(LogicFiles.content(Files.readAllBytes(file)));
    }
    try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      return in.transferTo(OutputStream.nullOutputStream()) + " " + in.getChecksum().getValue();
    }
  }
}
