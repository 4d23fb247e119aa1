package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.classloading.LibraryClassLoader;
import dev.solvi.engine.internal.edits.TwoBuilds;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.regions.internal.machine.AnalysisGap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;

/**
 * The class path of today, and the same with an earlier build's libraries.
 *
 * @param changed the earlier build's jars that today's class path does not have as they are
 */
record ComparedLibraries(ClassLoader today, ClassLoader earlier, List<Path> changed) {
  private static final int CLASS_CONSTANT = 7;

  /** These compute, unlike the annotations and interfaces that also stay today's. */
  private static final Pattern KEPT_CODE =
      Pattern.compile("(?!.*/annotation/)(com/fasterxml|tools/jackson|com/google/protobuf)/.*");

  /** Takes the files of today's own modules. */
  static ComparedLibraries of(GoalContext context, EarlierBuildFiles build, ComparedBuildFiles own)
      throws IOException {
    ClassLoader today = context.loader();
    var jars = new ArrayList<Path>();
    build.libraries().forEach(jar -> jars.add(jar.file()));
    for (Path place : build.classes()) {
      if (Files.isRegularFile(place) && namesIn(place).noneMatch(name -> isOneOf(own, name))) {
        jars.add(place);
      }
    }
    List<Path> present = LibraryClassLoader.classPathOf(today);
    var changed = new ArrayList<Path>();
    for (Path jar : jars) {
      if (!isAmong(jar, present)) {
        changed.add(jar);
      }
    }
    return changed.isEmpty()
        ? new ComparedLibraries(today, today, changed)
        : new ComparedLibraries(
            today,
            new TwoBuilds(today, context.layout(), build, context.scratch()).earlier().getParent(),
            changed);
  }

  private static boolean isOneOf(ComparedBuildFiles own, String name) {
    return own.has(name.replaceFirst("^(BOOT|WEB)-INF/classes/", ""));
  }

  private static boolean isAmong(Path jar, List<Path> places) throws IOException {
    for (Path place : places) {
      if (new BuildPlace(place).isAt(jar)
          || (Files.isRegularFile(place)
              && Files.isRegularFile(jar)
              && Files.size(place) == Files.size(jar)
              && Files.mismatch(place, jar) < 0)) {
        return true;
      }
    }
    return false;
  }

  private static Stream<String> namesIn(Path jar) {
    if (!Files.isRegularFile(jar)) {
      return Stream.empty();
    }
    try (var zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + jar, e);
    }
  }

  /** Any upgrade counts, since code may come to a library by reflection or read its resources. */
  boolean differ() {
    return !changed.isEmpty();
  }

  /** Returns a gap for each upgraded library that some classes use, and that both builds share. */
  List<AnalysisGap> gapsFor(Set<String> classFiles) {
    var shared = new HashMap<String, Path>();
    for (Path jar : changed) {
      namesIn(jar)
          .filter(name -> name.endsWith(".class") && KEPT_CODE.matcher(name).matches())
          .filter(LibraryClassLoader::keepsToday)
          .forEach(name -> shared.put(name, jar));
    }
    var used = new TreeSet<Path>();
    var seen = new HashSet<>(classFiles);
    var pending = new ArrayDeque<>(classFiles);
    while (!shared.isEmpty() && !pending.isEmpty()) {
      String file = pending.pop();
      if (shared.containsKey(file)) {
        used.add(shared.get(file));
      } else if (!file.matches("(java|dev/solvi)/.*")) {
        ClassTrees.bytes(today, file)
            .ifPresent(bytes -> usedBy(bytes).stream().filter(seen::add).forEach(pending::add));
      }
    }
    String why =
        "this library has changed, and both builds ran on today's version; compare that upgrade with solvi:diff on recorded decisions";
    return used.stream()
        .map(jar -> new AnalysisGap(String.valueOf(jar.getFileName()), why))
        .toList();
  }

  private static List<String> usedBy(byte[] classFile) {
    var reader = new ClassReader(classFile);
    char[] buffer = new char[reader.getMaxStringLength()];
    var files = new ArrayList<String>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item); // 0 for the second half of a long or a double
      if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
        files.add(reader.readUTF8(offset, buffer).replaceFirst("^\\[+L(.*);$", "$1") + ".class");
      }
    }
    return files;
  }
}
