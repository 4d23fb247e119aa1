package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.run.SubjectLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies of the project, each with a subset of the edits. A subset is a set of indexes into {@link
 * #edits}. The copies that were used last are kept for the next decision. Thread-safe.
 */
public final class Hybrids {
  private static final int MAX_COPIES = 64;

  /** Each decision asks for much the same copies in turn, so keeping too few is to keep none. */
  private static final int MAX_SMALL_COPIES = 512;

  private static final long HEAP_FOR_A_COPY = 8 << 20;

  private final BuildEdits build;
  private final LibraryEdits libraries;
  private final ModuleLayout layout;
  private final ClassLoader moduleFiles;
  private final List<Path> today;
  private final Path folder;
  private final long kept =
      Math.min(MAX_COPIES, Runtime.getRuntime().maxMemory() / HEAP_FOR_A_COPY);
  private final Map<BitSet, Copy> copies = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Integer, EditText> texts = new ConcurrentHashMap<>();
  private int made;

  /** One hybrid, which is kept at least until it is closed. */
  public final class Copy implements AutoCloseable {
    private final Path files = folder.resolve("hybrid-" + made++);
    private @Nullable HybridClassLoader loader;
    private @Nullable SubjectLoader subjects;
    private int users;

    /** Returns null if the edits make no valid classes. */
    public @Nullable SubjectLoader subjects() {
      return subjects;
    }

    /** Returns the edits that can have had a part in what this copy has done so far. */
    public BitSet reached() {
      return loader == null ? all() : loader.reached();
    }

    @Override
    public void close() {
      synchronized (Hybrids.this) {
        users--;
      }
    }
  }

  Hybrids(
      BuildEdits build, LibraryEdits libraries, ModuleLayout layout, List<Path> today, Path folder)
      throws IOException {
    this.build = build;
    this.libraries = libraries;
    this.layout = layout;
    this.moduleFiles = ProjectClassLoader.resources(layout.classes());
    this.today = today;
    this.folder = folder;
  }

  public List<Edit> edits() {
    return build.edits.all;
  }

  /** Returns the subset of all edits. */
  public BitSet all() {
    var all = new BitSet();
    all.set(0, edits().size());
    return all;
  }

  /** Returns an edit in words. */
  public EditText text(int edit) {
    return texts.computeIfAbsent(edit, this::word);
  }

  private synchronized EditText word(int edit) {
    return edits().get(edit).text().get();
  }

  /** Returns the hybrid with these edits. */
  public synchronized Copy open(BitSet edited) {
    Copy copy = copies.get(edited);
    try {
      if (copy == null) {
        makeRoom();
        copy = make(edited);
        copies.put((BitSet) edited.clone(), copy);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write to " + folder, e);
    }
    copy.users++;
    return copy;
  }

  private Copy make(BitSet edited) throws IOException {
    var copy = new Copy();
    ClassLoader parent = libraries.loaderFor(edited);
    List<Path> roots;
    try {
      roots = build.write(edited, copy.files, parent);
    } catch (RuntimeException | AssertionError noFrames) {
      return copy; // ASM has no exception of its own for code whose stack does not add up
    }
    var loader =
        new HybridClassLoader(
            parent, new EarlierClassPath(roots, layout, today), moduleFiles, build.edits);
    copy.loader = loader;
    copy.subjects = new SubjectLoader(loader, layout).takingTurns();
    return copy;
  }

  private void makeRoom() throws IOException {
    if (copies.size() < kept || (copies.size() < MAX_SMALL_COPIES && hasMemoryToSpare())) {
      return;
    }
    for (Iterator<Copy> oldest = copies.values().iterator(); oldest.hasNext(); ) {
      Copy copy = oldest.next();
      if (copy.users == 0) {
        oldest.remove();
        delete(copy.files);
        return;
      }
    }
  }

  /** A copy's classes lie outside the heap, so they count too. */
  private static boolean hasMemoryToSpare() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    return memory.getHeapMemoryUsage().getUsed() + memory.getNonHeapMemoryUsage().getUsed()
        < Runtime.getRuntime().maxMemory() / 2;
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
