package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.classloading.LibraryClassLoader;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles.Jar;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The libraries that an earlier build had in other versions, and class loaders with some of them.
 * Jars of one group that were released together are one edit. Thread-safe.
 */
final class LibraryEdits {
  private record Upgrade(Jar old, BuildPlace today) {}

  private static final Pattern FILE_NAME = Pattern.compile("(.+?)-(\\d.*)\\.jar");

  /** Each holds all of the libraries' classes that a decision needs. */
  private static final int MAX_LOADERS = 8;

  private final ClassLoader today;
  private final List<BuildPlace> project = new ArrayList<>();
  private final List<Path> dropped = new ArrayList<>();
  private final List<List<Upgrade>> upgrades;
  private final Map<BitSet, ClassLoader> loaders = new LinkedHashMap<>(16, 0.75f, true);

  LibraryEdits(ClassLoader today, Path main, EarlierBuildFiles earlier) throws IOException {
    this.today = today;
    var jars = new ArrayList<Jar>();
    for (Path path : earlier.classes()) {
      var place = new BuildPlace(path);
      List<String> classes = place.classes();
      boolean library =
          Files.isRegularFile(path)
              && classes.stream().noneMatch(name -> Files.exists(main.resolve(name)))
              && placeToday(classes).filter(it -> !it.isBuilt()).isPresent();
      if (library) {
        jars.add(byFileName(path));
      } else {
        project.add(place);
      }
    }
    jars.addAll(earlier.libraries());
    var byRelease = new LinkedHashMap<String, List<Upgrade>>();
    var seen = new HashMap<BuildPlace, Jar>();
    for (Jar jar : jars) {
      List<String> classes = new BuildPlace(jar.file()).classes();
      boolean onlyResources = classes.isEmpty() && !hasAnyClass(jar.file());
      classes.removeIf(LibraryClassLoader::keepsToday);
      BuildPlace now =
          (onlyResources ? resourcesToday(jar.file()) : placeToday(classes)).orElse(null);
      if (now == null) {
        dropped.addAll(classes.isEmpty() && !onlyResources ? List.of() : List.of(jar.file()));
      } else if (!now.isAt(main) && seen.put(now, jar) == null && differ(jar.file(), now.path())) {
        byRelease
            .computeIfAbsent(
                jar.name().replaceFirst(":.*", "") + " " + jar.version(), it -> new ArrayList<>())
            .add(new Upgrade(jar, now));
      }
    }
    this.upgrades = List.copyOf(byRelease.values());
  }

  private Optional<BuildPlace> placeToday(List<String> classes) {
    for (String name : classes) {
      URL url = today.getResource(name);
      if (url != null) {
        return BuildPlace.of(url, name);
      }
    }
    return Optional.empty();
  }

  private static boolean hasAnyClass(Path place) throws IOException {
    if (!Files.isRegularFile(place)) {
      return true;
    }
    try (var jar = new ZipFile(place.toFile())) {
      return jar.stream()
          .map(ZipEntry::getName)
          .anyMatch(name -> name.matches(".*(?<!module-info)\\.class"));
    }
  }

  /** Returns today's version of a jar that has only resources: the one with most of their names. */
  private Optional<BuildPlace> resourcesToday(Path old) throws IOException {
    var names = new ArrayList<String>();
    new BuildPlace(old).forEach((name, content) -> names.add(name));
    var shared = new LinkedHashMap<BuildPlace, Integer>();
    for (String name : names) {
      for (URL url : Collections.list(today.getResources(name))) {
        BuildPlace.of(url, name).ifPresent(place -> shared.merge(place, 1, Integer::sum));
      }
    }
    BuildPlace best = null;
    int most = 0;
    for (Map.Entry<BuildPlace, Integer> each : shared.entrySet()) {
      Path jar = each.getKey().path();
      if (!differ(old, jar)) {
        return Optional.of(each.getKey());
      }
      boolean namesake = byFileName(jar).name().equals(byFileName(old).name());
      int likeness = namesake ? Integer.MAX_VALUE : each.getValue();
      if (likeness > most && (namesake || !hasAnyClass(jar))) {
        best = each.getKey();
        most = likeness;
      }
    }
    return Optional.ofNullable(best);
  }

  private static boolean differ(Path old, Path now) throws IOException {
    return Files.isDirectory(old) || Files.isDirectory(now) || Files.mismatch(old, now) >= 0;
  }

  private static Jar byFileName(Path file) {
    String name = String.valueOf(file.getFileName());
    Matcher parts = FILE_NAME.matcher(name);
    return parts.matches()
        ? new Jar(parts.group(1), parts.group(2), file)
        : new Jar(name, "", file);
  }

  /** Returns the earlier build's places that are no libraries. */
  List<BuildPlace> project() {
    return project;
  }

  /** Adds the edits, which must be the list's first. */
  void addTo(EditList edits) {
    for (List<Upgrade> release : upgrades) {
      Jar old = release.get(0).old;
      String name = old.name().replaceFirst(".*:", "");
      String label = release.size() == 1 ? name : name + " and others of its group";
      String version = byFileName(release.get(0).today.path()).version();
      boolean known = !version.isEmpty() && !old.version().isEmpty();
      EditText text =
          known && !version.equals(old.version())
              ? EditText.of("", 0, label + " " + old.version(), label + " " + version)
              : EditText.of("", 0, label, label);
      edits.add(new Edit(Edit.Kind.LIBRARY, name, "", false, () -> text));
    }
  }

  /** Returns the libraries of a hybrid with these edits. */
  synchronized ClassLoader loaderFor(BitSet edited) throws IOException {
    BitSet own = edited.get(0, upgrades.size());
    ClassLoader loader = loaders.get(own);
    if (loader == null) {
      var with = new ArrayList<Path>();
      var without = new ArrayList<BuildPlace>();
      for (int i = own.nextClearBit(0); i < upgrades.size(); i = own.nextClearBit(i + 1)) {
        upgrades.get(i).forEach(upgrade -> with.add(upgrade.old.file()));
        upgrades.get(i).forEach(upgrade -> without.add(upgrade.today));
      }
      with.addAll(dropped);
      loader = LibraryClassLoader.of(today, with, without);
      loaders.put(own, loader);
      if (loaders.size() > MAX_LOADERS) {
        loaders.remove(loaders.keySet().iterator().next());
      }
    }
    return loader;
  }
}
