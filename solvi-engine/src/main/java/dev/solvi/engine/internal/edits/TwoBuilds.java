package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An earlier build beside the current one. They are compared when that is first needed. */
public final class TwoBuilds {
  private final ClassLoader today;
  private final ModuleLayout layout;
  private final EarlierBuildFiles files;
  private final Path scratch;
  private final LibraryEdits libraries;
  private final EarlierClassPath earlierFiles;
  private final ClassLoader moduleFiles;
  private final ClassLoader earlier;
  private @Nullable Hybrids hybrids;

  /** The hybrids' files go into the scratch folder. */
  public TwoBuilds(ClassLoader today, ModuleLayout layout, EarlierBuildFiles files, Path scratch)
      throws IOException {
    this.today = today;
    this.layout = layout;
    this.files = files;
    this.scratch = scratch;
    this.libraries = new LibraryEdits(today, main(), files);
    this.earlierFiles =
        new EarlierClassPath(libraries.project().stream().map(BuildPlace::path).toList(), layout);
    this.moduleFiles = ProjectClassLoader.resources(layout.classes());
    this.earlier = new EarlierCopy(libraries.loaderFor(new BitSet()));
  }

  private Path main() {
    return layout.classes().get(layout.classes().size() - 1);
  }

  /** Returns the earlier build as it was, on its own libraries as far as they are known. */
  public ClassLoader earlier() {
    return earlier;
  }

  /** Whether a class is of today's main code, and not in the earlier build. */
  public boolean isNew(Class<?> type) {
    String file = type.getName().replace('.', '/') + ".class";
    return !earlierFiles.has(file) && Files.exists(main().resolve(file));
  }

  /** Returns the edits and their hybrids. */
  public synchronized Hybrids hybrids() {
    if (hybrids == null) {
      try {
        Path folder = Files.createTempDirectory(Files.createDirectories(scratch), "hybrids");
        var comparison =
            new BuildFileComparison(today, layout, libraries.project(), folder.resolve("same"));
        List<Path> places = comparison.today.stream().map(BuildPlace::path).toList();
        var wording =
            new EditWording(
                new BuildSources(files.sources()), BuildSources.ofToday(layout, places));
        var edits = new BuildEdits(comparison, libraries, wording);
        hybrids = new Hybrids(edits, libraries, layout, places, folder);
      } catch (IOException e) {
        throw new UncheckedIOException("cannot compare the build with " + files.label(), e);
      }
    }
    return hybrids;
  }

  /** The tests' classes are loaded again too, so that fixtures make this build's objects. */
  private final class EarlierCopy extends ProjectClassLoader {
    EarlierCopy(ClassLoader libraries) {
      super(libraries, earlierFiles);
    }

    @Override
    protected boolean reloads(String file) {
      return isEarlier(file) || moduleFiles.getResource(file) != null;
    }

    @Override
    protected byte[] changed(String file, byte[] bytes) {
      return bytes;
    }
  }
}
