package dev.solvi.engine.internal.edits;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * All the edits between two builds, in an order that keeps those of a class and of a method
 * together, and the files of their hybrids. A hybrid has whatever its code refers to, from either
 * build, so a new helper needs no edit of its own. Not thread-safe.
 */
final class BuildEdits {
  private static final int NONE = -1;
  private static final String OBJECT = "java/lang/Object";

  /** A class that only one build has, or that cannot be taken apart, and its edit if it has one. */
  private record Whole(
      String name, BuildFileComparison.Versions file, int edit, Set<String> needs) {}

  final EditList edits = new EditList();
  private final BuildFileComparison files;
  private final EditWording wording;
  private final Map<String, ClassEdits> classes = new LinkedHashMap<>();
  private final List<Whole> wholes = new ArrayList<>();
  private final Map<String, ResourceEdits> resources = new LinkedHashMap<>();

  BuildEdits(BuildFileComparison files, LibraryEdits libraries, EditWording wording)
      throws IOException {
    this.files = files;
    this.wording = wording;
    libraries.addTo(edits);
    files.different.forEach(
        (key, file) -> {
          if (!key.endsWith(".class")) {
            String name = key.substring(key.indexOf('/') + 1);
            resources.put(key, new ResourceEdits(name, file.old, file.now, edits));
          }
        });
    for (Map.Entry<String, BuildFileComparison.Versions> file : files.different.entrySet()) {
      if (file.getKey().endsWith(".class")) {
        addClass(file.getKey(), file.getValue());
      }
    }
  }

  private void addClass(String key, BuildFileComparison.Versions file) throws IOException {
    String name = key.substring(BuildFileComparison.CLASSES.length(), key.lastIndexOf('.'));
    try {
      if (file.old == null || file.now == null) {
        addOneSided(name, file, read(Side.of(file.now != null), name));
        return;
      }
      var type = new ClassEdits(read(Side.OLD, name), read(Side.NEW, name), edits, wording);
      if (type.isUnchanged()) {
        files.share(key, file.now);
      } else {
        classes.put(name, type);
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      var text = new EditText(name + ".class", 0, "changed");
      int edit = edits.add(new Edit(Edit.Kind.CODE, name, "", false, () -> text));
      wholes.add(new Whole(name, file, edit, Set.of()));
    }
  }

  private ClassNode read(Side side, String name) {
    var type = new ClassNode();
    new ClassReader(files.classOf(side, name).orElseThrow()).accept(type, ClassReader.SKIP_FRAMES);
    return PlainSwitches.in(type, other -> files.classOf(side, other));
  }

  /** Without an annotation no framework finds a class, so every hybrid may have it. */
  private void addOneSided(String name, BuildFileComparison.Versions file, ClassNode type) {
    var needs = new HashSet<>(type.interfaces);
    needs.add(String.valueOf(type.superName));
    type.methods.forEach(
        method -> method.instructions.forEach(node -> MemberKeys.collect(node, needs)));
    boolean added = file.old == null;
    int edit =
        Declarations.has(type.visibleAnnotations)
            ? edits.add(
                new Edit(
                    added ? Edit.Kind.NEW : Edit.Kind.REMOVED,
                    name,
                    "",
                    false,
                    () -> wording.ofWholeClass(type, added)))
            : NONE;
    wholes.add(new Whole(name, file, edit, needs));
  }

  /** Writes a hybrid's files, and returns its roots. */
  List<Path> write(BitSet edited, Path folder, ClassLoader libraries) throws IOException {
    var needed = new HashSet<String>();
    for (int known = -1; known < needed.size(); ) {
      known = needed.size();
      classes.values().forEach(type -> type.collectNeeds(edited, needed));
      for (Whole type : wholes) {
        if (needed.contains(type.name) || (type.edit != NONE && chosen(type, edited) != null)) {
          needed.addAll(type.needs);
        }
      }
    }
    files.linkInto(folder);
    for (Map.Entry<String, ResourceEdits> resource : resources.entrySet()) {
      writeIfPresent(folder.resolve(resource.getKey()), resource.getValue().hybrid(edited));
    }
    Path root = folder.resolve(BuildFileComparison.CLASSES);
    for (Whole type : wholes) {
      byte[] bytes = type.edit == NONE ? null : chosen(type, edited);
      if (bytes == null && (type.edit == NONE || needed.contains(type.name))) {
        bytes = type.file.now != null ? type.file.now : type.file.old;
      }
      writeIfPresent(root.resolve(type.name + ".class"), bytes);
    }
    for (ClassEdits type : classes.values()) {
      var writer = new HierarchyWriter(edited, libraries);
      type.hybrid(edited, needed).accept(writer);
      BuildFileComparison.write(root.resolve(type.now.name + ".class"), writer.toByteArray());
    }
    var roots = new ArrayList<Path>();
    for (int i = 0; i < files.today.size(); i++) {
      roots.add(Files.createDirectories(folder.resolve("" + i)));
    }
    return roots;
  }

  private static byte @Nullable [] chosen(Whole type, BitSet edited) {
    return edited.get(type.edit) ? type.file.now : type.file.old;
  }

  private static void writeIfPresent(Path file, byte @Nullable [] content) throws IOException {
    if (content != null) {
      BuildFileComparison.write(file, content);
    }
  }

  /** Makes frames from the class files, since the hybrid's classes cannot be loaded yet. */
  private final class HierarchyWriter extends ClassWriter {
    private final BitSet edited;
    private final ClassLoader libraries;

    HierarchyWriter(BitSet edited, ClassLoader libraries) {
      super(COMPUTE_FRAMES);
      this.edited = edited;
      this.libraries = libraries;
    }

    @Override
    protected String getCommonSuperClass(String one, String other) {
      List<String> line = ancestry(one);
      return ancestry(other).stream().filter(line::contains).findFirst().orElse(OBJECT);
    }

    private List<String> ancestry(String name) {
      var line = new ArrayList<String>();
      for (String at = name; !at.equals(OBJECT) && !line.contains(at); at = superOf(at)) {
        line.add(at);
      }
      return line;
    }

    private String superOf(String name) {
      return Optional.ofNullable(classes.get(name))
          .map(type -> type.declared(edited).superName)
          .or(
              () ->
                  files
                      .classOf(Side.NEW, name)
                      .or(() -> files.classOf(Side.OLD, name))
                      .map(bytes -> new ClassReader(bytes).getSuperName()))
          .orElseGet(() -> superInALibrary(name));
    }

    private String superInALibrary(String name) {
      try {
        Class<?> parent = Class.forName(name.replace('/', '.'), false, libraries).getSuperclass();
        return parent == null ? OBJECT : parent.getName().replace('.', '/');
      } catch (ClassNotFoundException | LinkageError absent) {
        return OBJECT;
      }
    }
  }
}
