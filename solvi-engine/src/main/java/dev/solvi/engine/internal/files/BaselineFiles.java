package dev.solvi.engine.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The files that a path, a folder, an archive or a glob stands for, oldest first.
 *
 * @param isSingle whether the location names one file, and nothing else is read
 * @param markers the names of what was left out, as it is known to hold no rows
 */
public record BaselineFiles(boolean isSingle, List<BaselineFile> files, List<String> markers) {
  /** What Spark, Hadoop, stores, git and desktops put beside the data. */
  private static final Pattern MARKER =
      Pattern.compile(
          "_SUCCESS|_(committed|started)_.*|_(common_)?metadata|.*\\.(crc|head|head\\.tmp|lock|lck)"
              + "|.*-(wal|shm)|.*_\\$folder\\$|\\.git(keep|ignore|attributes)|\\.DS_Store|\\._.*"
              + "|Thumbs\\.db|desktop\\.ini|~\\$.*");

  private static final Pattern PARTITION = Pattern.compile("([^=]+)=(.*)");

  /** A location whose files cannot be listed. The message completes its name. */
  public static final class Unlistable extends IOException {
    Unlistable(String reason) {
      super(reason);
    }
  }

  /** Lists an absolute location. There are no files if it does not exist or matches nothing. */
  public static BaselineFiles at(String location) throws IOException {
    FileGlob glob = FileGlob.in(location);
    Path path = glob == null ? Path.of(location) : glob.folder();
    try {
      if (glob != null || Files.isDirectory(path)) {
        return new Listing(path).of(glob == null ? List.of(path) : glob.matches(), false);
      } else if (!Files.isRegularFile(path)) {
        return new BaselineFiles(true, List.of(), List.of());
      }
      var files = new ArrayList<>(List.of(path));
      if (FileFormats.of(path).equals(FileFormats.PYTHON_LINES_STORE)) {
        files.addAll(segmentsOf(path));
      }
      return new Listing(requireNonNull(path.toAbsolutePath().getParent()))
          .of(files, files.size() == 1 && !isAnArchive(path));
    } catch (PatternSyntaxException e) {
      throw new Unlistable("is no glob: " + e.getDescription());
    } catch (UncheckedIOException e) {
      throw new Unlistable("has a folder that cannot be read, or links that form a loop");
    }
  }

  /**
   * Orders and names files that this machine cannot open. Each must be {@linkplain
   * BaselineFile#readFrom copied} before it is read, and until then its format goes by its name.
   *
   * @param place a file or a folder
   * @param pattern a glob below that folder
   * @param all the files at or below the place
   */
  public static BaselineFiles elsewhere(Path place, @Nullable String pattern, Collection<Path> all)
      throws Unlistable {
    boolean single = all.contains(place);
    try {
      return new Listing(single ? requireNonNull(place.getParent()) : place)
          .byNames(pattern == null ? all : new FileGlob(place, pattern).among(all), single);
    } catch (PatternSyntaxException e) {
      throw new Unlistable("is no glob: " + e.getDescription());
    }
  }

  /**
   * Returns the closed files of a Python store, {@code <stem>.000001.jsonl} and so on, in order.
   */
  public static List<Path> segmentsOf(Path store) throws IOException {
    String name = String.valueOf(store.getFileName()).replaceFirst("\\.gz$", "");
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    Pattern segment =
        Pattern.compile(
            Pattern.quote(name.substring(0, dot))
                + "\\.\\d{6}"
                + Pattern.quote(name.substring(dot))
                + "(\\.gz)?");
    try (Stream<Path> beside = Files.list(requireNonNull(store.toAbsolutePath().getParent()))) {
      return beside
          .filter(file -> segment.matcher(String.valueOf(file.getFileName())).matches())
          .sorted()
          .toList();
    }
  }

  private static boolean isAnArchive(Path file) {
    return String.valueOf(file.getFileName()).matches("(?i).*\\.zip");
  }

  private static List<String> namesOf(Path relative) {
    var names = new ArrayList<String>();
    relative.forEach(name -> names.add(name.toString()));
    return names;
  }

  /** One walk below a folder. */
  private static final class Listing {
    private final Path root;
    private final List<BaselineFile> files = new ArrayList<>();
    private final Set<String> markers = new TreeSet<>();

    Listing(Path root) {
      this.root = root;
    }

    BaselineFiles of(List<Path> starts, boolean single) throws IOException {
      var found = new ArrayList<Path>();
      for (Path start : starts) {
        found.addAll(filesIn(start.toAbsolutePath()));
      }
      var real = new HashSet<Path>();
      for (Path file : inOrder(found)) {
        List<String> names = namesOf(root.relativize(file));
        if (!Files.isRegularFile(file)) {
          throw new Unlistable("has a link to nothing, or a pipe: " + masked(file));
        } else if (!single && isTheHeadOfALostFile(file)) {
          throw new Unlistable(
              "has " + masked(file) + ", but not the store's newest file, whose head that is");
        } else if (single) {
          add(file, file, names, Map.of());
        } else if (isData(names) && real.add(file.toRealPath())) { // a link to the current log
          if (isAnArchive(file)) {
            addEntries(file, names);
          } else {
            add(file, file, names, partitionsOf(names));
          }
        }
      }
      return new BaselineFiles(single, List.copyOf(files), List.copyOf(markers));
    }

    BaselineFiles byNames(Collection<Path> found, boolean single) throws Unlistable {
      for (Path file : inOrder(found)) {
        List<String> names = namesOf(root.relativize(file));
        if (isAnArchive(file)) {
          throw new Unlistable("has a zip archive, which Spark cannot divide; unpack it");
        } else if (single || isData(names)) {
          Map<String, String> partitions = single ? Map.of() : partitionsOf(names);
          files.add(
              new BaselineFile(
                  file, null, names, partitions, FileFormats.plainName(file), false, ""));
        }
      }
      return new BaselineFiles(single, List.copyOf(files), List.copyOf(markers));
    }

    private Collection<Path> inOrder(Collection<Path> found) {
      var sorted = new TreeMap<String, Path>();
      found.forEach(file -> sorted.put(RotationOrder.keyOf(namesOf(root.relativize(file))), file));
      return sorted.values();
    }

    private String masked(Path file) {
      String name = String.valueOf(file.getFileName());
      return name.contains("=")
          ? name.replaceFirst("(?s)=.*", "=*")
          : new PlaceNames(root.toString()).masked(name);
    }

    /** The chain shows a rotated file to be missing, but nothing follows the newest. */
    private static boolean isTheHeadOfALostFile(Path head) throws IOException {
      String name = String.valueOf(head.getFileName());
      String store = name.replaceFirst("\\.head$", "");
      return !store.equals(name)
          && !store.matches(".*\\.\\d{6}(\\.[^.]*)?")
          && !Files.exists(head.resolveSibling(store))
          && !Files.exists(head.resolveSibling(store + ".gz"))
          && FileFormats.isAPythonHead(head);
    }

    private static List<Path> filesIn(Path start) throws IOException {
      try (Stream<Path> all = Files.walk(start, FileVisitOption.FOLLOW_LINKS)) {
        return all.filter(path -> !Files.isDirectory(path)).toList();
      }
    }

    private boolean isData(List<String> names) throws Unlistable {
      if (names.contains("_temporary")) {
        throw new Unlistable("has a folder _temporary, so its export has not finished");
      } else if (names.contains("_delta_log")) {
        throw new Unlistable("is a Delta table, whose files also hold deleted rows; export it");
      }
      String name = names.get(names.size() - 1);
      boolean marker = MARKER.matcher(name).matches();
      if (marker) {
        markers.add(name.replaceFirst(".+(\\.\\w+|-wal|-shm|\\$folder\\$)$", "*$1"));
      }
      return !marker;
    }

    private void addEntries(Path file, List<String> outside) throws IOException {
      try (FileSystem archive = BaselineFile.archiveAt(file)) {
        var entries = new TreeMap<String, Path>();
        filesIn(archive.getPath("/"))
            .forEach(entry -> entries.put(RotationOrder.keyOf(namesOf(entry)), entry));
        for (Path entry : entries.values()) {
          List<String> names = Stream.concat(outside.stream(), namesOf(entry).stream()).toList();
          if (isData(names)) {
            add(file, entry, names, partitionsOf(names));
          }
        }
      } catch (ZipException | EOFException | InvalidPathException e) {
        throw new Unlistable(
            "has a zip archive that is cut off, damaged or encrypted: " + masked(file));
      }
    }

    private void add(Path file, Path content, List<String> names, Map<String, String> partitions)
        throws IOException {
      files.add(BaselineFile.of(file, content, names, partitions));
    }

    /** The baseline may itself be a partition, or lie in some. */
    private Map<String, String> partitionsOf(List<String> names) {
      var folders = new ArrayList<>(names.subList(0, names.size() - 1));
      List<String> above = namesOf(root);
      for (int i = above.size() - 1; i >= 0 && PARTITION.matcher(above.get(i)).matches(); i--) {
        folders.add(0, above.get(i));
      }
      var partitions = new LinkedHashMap<String, String>();
      folders.stream()
          .map(folder -> PARTITION.matcher(folder.replaceFirst("(?i)\\.zip$", "")))
          .filter(Matcher::matches)
          .forEach(folder -> partitions.put(folder.group(1), folder.group(2)));
      return partitions;
    }
  }
}
