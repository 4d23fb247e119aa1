package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.classloading.LibraryClassLoader;
import dev.solvi.engine.internal.edits.TwoBuilds;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/** The class path of today, and the same with an earlier build's libraries. */
record ComparedLibraries(ClassLoader today, ClassLoader earlier) {
  private static final int CLASS_CONSTANT = 7;

  static ComparedLibraries of(GoalContext context, EarlierBuildFiles build) throws IOException {
    ClassLoader today = context.loader();
    if (build.libraries().isEmpty()) {
      return new ComparedLibraries(today, today);
    }
    var builds = new TwoBuilds(today, context.layout(), build, context.scratch());
    return new ComparedLibraries(today, builds.earlier().getParent());
  }

  /** Whether some classes use a library that was upgraded, perhaps through one that was not. */
  boolean differFor(Set<String> classFiles) {
    if (earlier.equals(today)) {
      return false;
    }
    var seen = new HashSet<>(classFiles);
    var pending = new ArrayDeque<>(classFiles);
    while (!pending.isEmpty()) {
      String file = pending.pop();
      String place = String.valueOf(today.getResource(file));
      if (place.startsWith("jrt:") || LibraryClassLoader.keepsToday(file)) {
        continue;
      }
      if (!place.equals(String.valueOf(earlier.getResource(file)))) {
        return true;
      }
      ClassTrees.bytes(today, file)
          .ifPresent(bytes -> usedBy(bytes).stream().filter(seen::add).forEach(pending::add));
    }
    return false;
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
