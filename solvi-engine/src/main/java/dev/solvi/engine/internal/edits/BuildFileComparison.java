package dev.solvi.engine.internal.edits;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Compares the files of an earlier build with those of the module and its siblings. Files that are
 * the same go to a folder, and the others stay in memory.
 *
 * <p>Each module has a numbered root, since several may have a resource of one name. All classes
 * are in the first.
 */
final class BuildFileComparison {
  /** A file's content in each build; null in one that lacks it. */
  static final class Versions {
    byte @Nullable [] old;
    byte @Nullable [] now;
  }

  static final String CLASSES = "0/";

  /** Today's places, of which the module's own is the first. */
  final List<BuildPlace> today = new ArrayList<>();

  /** By root and name, such as {@code 0/com/acme/Loan.class}. */
  final SortedMap<String, Versions> different = new TreeMap<>();

  private final Path folder;
  private final List<String> same = new ArrayList<>();

  BuildFileComparison(
      ClassLoader loader, ModuleLayout layout, List<BuildPlace> earlier, Path folder)
      throws IOException {
    this.folder = folder;
    today.add(new BuildPlace(layout.classes().get(layout.classes().size() - 1)));
    for (BuildPlace place : earlier) {
      int root = rootOf(place, loader, layout);
      place.forEach(
          (name, content) -> {
            Versions file = different.computeIfAbsent(key(root, name), it -> new Versions());
            file.old = file.old == null ? content.read() : file.old;
          });
    }
    renumberAnonymousClasses();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < today.size(); i++) {
      int root = i;
      today.get(i).forEach((name, content) -> add(key(root, name), content, seen));
    }
  }

  private void renumberAnonymousClasses() throws IOException {
    var nests = new TreeMap<String, Map<String, byte[]>>();
    different.keySet().stream()
        .filter(key -> key.matches(".*\\$\\d+\\.class"))
        .forEach(key -> nests.put(topLevel(key.substring(CLASSES.length())), new TreeMap<>()));
    for (BuildPlace place : today) {
      place.forEach(
          (file, content) -> {
            Map<String, byte[]> nest = file.endsWith(".class") ? nests.get(topLevel(file)) : null;
            if (nest != null) {
              nest.putIfAbsent(className(file), content.read());
            }
          });
    }
    nests.forEach(this::renumber);
  }

  private void renumber(String topLevel, Map<String, byte[]> now) {
    // In the order of texts, "Loan$..." comes just before "Loan.class".
    var old = new TreeMap<String, byte[]>();
    different
        .subMap(CLASSES + topLevel + "$", CLASSES + topLevel + "/")
        .forEach(
            (key, file) -> {
              String name = key.substring(CLASSES.length());
              if (name.endsWith(".class") && topLevel(name).equals(topLevel)) {
                old.put(className(name), requireNonNull(file.old));
              }
            });
    Map<String, byte[]> renumbered;
    try {
      renumbered = AnonymousClasses.renumbered(old, now);
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      return; // such a class is compared as a whole
    }
    old.keySet().forEach(name -> different.remove(key(0, name + ".class")));
    renumbered.forEach(
        (name, bytes) ->
            different.computeIfAbsent(key(0, name + ".class"), it -> new Versions()).old = bytes);
  }

  private static String className(String file) {
    return file.substring(0, file.lastIndexOf('.'));
  }

  private static String topLevel(String file) {
    return className(file).replaceFirst("\\$.*", "");
  }

  private static String key(int root, String name) {
    return name.endsWith(".class") ? CLASSES + name : root + "/" + name;
  }

  /** Finds today's version of an earlier place, and adds any sibling that has a class of it. */
  private int rootOf(BuildPlace earlier, ClassLoader loader, ModuleLayout layout)
      throws IOException {
    Map<Integer, Integer> counts = new HashMap<>();
    for (String name : earlier.classes()) {
      URL url = loader.getResource(name);
      BuildPlace place = url == null ? null : BuildPlace.of(url, name).orElse(null);
      if (place != null && layout.classes().stream().anyMatch(place::isAt)) {
        counts.merge(0, 1, Integer::sum);
      } else if (place != null && (today.contains(place) || place.isBuilt())) {
        if (!today.contains(place)) {
          today.add(place);
        }
        counts.merge(today.indexOf(place), 1, Integer::sum);
      }
    }
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private void add(String key, BuildPlace.Content content, Set<String> seen) throws IOException {
    if (seen.add(key)) {
      Versions file = different.computeIfAbsent(key, it -> new Versions());
      byte[] bytes = content.read();
      file.now = bytes;
      if (Arrays.equals(file.old, bytes)) {
        different.remove(key);
        share(key, bytes);
      }
    }
  }

  /** Gives every hybrid this file. */
  void share(String key, byte[] content) throws IOException {
    write(folder.resolve(key), content);
    same.add(key);
  }

  static void write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }

  /** Returns a class of one build, by its internal name. */
  Optional<byte[]> classOf(Side side, String name) {
    String key = CLASSES + name + ".class";
    Versions file = different.get(key);
    try {
      return file == null
          ? Optional.of(Files.readAllBytes(folder.resolve(key)))
          : Optional.ofNullable(side == Side.OLD ? file.old : file.now);
    } catch (IOException ofALibrary) {
      return Optional.empty();
    }
  }

  /** Puts the shared files into a hybrid's folder, so that a framework can scan all in one. */
  void linkInto(Path hybrid) throws IOException {
    for (String key : same) {
      Path file = hybrid.resolve(key);
      Files.createDirectories(file.getParent());
      try {
        Files.createLink(file, folder.resolve(key));
      } catch (IOException | UnsupportedOperationException noLinks) {
        Files.copy(folder.resolve(key), file);
      }
    }
  }
}
