package dev.solvi.engine.internal.agent;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.time.ProjectZone;
import dev.solvi.engine.internal.time.TimeCallRewriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Has a project's classes see the decision's time, wherever they run. An agent rewrites them in
 * place, so that they keep their static state and their coverage. Where that cannot be done, the
 * subject comes from a rewritten copy.
 */
public final class ProjectTime {
  private static final ProjectCode PROJECT = new ProjectCode();
  private static final TimeTransformer TRANSFORMER = new TimeTransformer(PROJECT);
  private static final Set<Path> KNOWN = new HashSet<>();

  /** Those with a class that was in use too early for all of it to be rewritten. */
  private static final Set<ClassLoader> TOO_LATE = Collections.newSetFromMap(new WeakHashMap<>());

  private static boolean needed;
  private static boolean installed;

  private ProjectTime() {}

  /**
   * Returns the loader from which to take a module's classes, which is nearly always the given one.
   *
   * @param folders those of the module's own classes
   */
  public static synchronized ClassLoader loaderFor(ClassLoader loader, List<Path> folders) {
    if (loader instanceof ProjectClassLoader) {
      return loader;
    }
    List<Path> added = folders.stream().filter(KNOWN::add).toList();
    boolean widened = added.stream().filter(PROJECT::addPackagesBeside).count() > 0;
    // Attaching takes a moment, and newer JVMs warn of it.
    needed =
        needed
            || JvmAgent.ifPresent().isPresent()
            || !RuleFiles.namesIn(added).isEmpty()
            || Stream.concat(added.stream(), widened ? classPath() : Stream.empty())
                .anyMatch(ProjectTime::hasCalls);
    if (needed && !installed) {
      install();
    } else if (installed && widened) {
      JvmAgent.retransform(type -> isInAJar(type) && isToBeRewritten(type));
    }
    boolean tooLate = TOO_LATE.stream().anyMatch(early -> isOrIsAbove(early, loader));
    return needed && (!installed || tooLate) ? new RewrittenCopy(loader) : loader;
  }

  /**
   * Has the libraries' own clocks show the decision's time, and says whether this JVM allows it.
   */
  public static synchronized boolean reachesLibraries() {
    if (!installed) {
      install();
    }
    return installed;
  }

  private static void install() {
    ProjectZone.toKeep();
    installed = JvmAgent.install(TRANSFORMER, ProjectTime::isToBeRewritten);
  }

  private static boolean isOrIsAbove(ClassLoader candidate, ClassLoader loader) {
    return candidate.equals(loader)
        || (loader.getParent() != null && isOrIsAbove(candidate, loader.getParent()));
  }

  private static boolean isInAJar(Class<?> type) {
    return String.valueOf(type.getProtectionDomain().getCodeSource()).contains(".jar");
  }

  private static boolean isToBeRewritten(Class<?> type) {
    if (!TRANSFORMER.appliesTo(type)) {
      return false;
    }
    byte[] code =
        ClassTrees.bytes(type.getClassLoader(), type.getName().replace('.', '/') + ".class")
            .orElse(null);
    if (code != null && TimeCallRewriter.keepsAReference(code)) {
      TOO_LATE.add(type.getClassLoader());
    }
    return code != null && TimeCallRewriter.rewritten(code) != code;
  }

  private static Stream<Path> classPath() {
    return Stream.of("java.class.path", "jdk.module.path")
        .flatMap(name -> Stream.of(System.getProperty(name, "").split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .map(Path::of);
  }

  private static boolean hasCalls(Path place) {
    String location = place.toUri().toString();
    try {
      for (Path file : ProjectCode.classFiles(place)) {
        if (PROJECT.has(ProjectCode.nameIn(place, file), location)
            && TimeCallRewriter.hasCalls(Files.readAllBytes(file))) {
          return true;
        }
      }
      return location.endsWith(".jar") && Files.exists(place) && hasCallsInJar(place, location);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the classes in " + place, e);
    }
  }

  private static boolean hasCallsInJar(Path place, String location) throws IOException {
    try (var jar = new ZipFile(place.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class") && PROJECT.has(entry.getName(), location)) {
          try (InputStream in = jar.getInputStream(entry)) {
            if (TimeCallRewriter.hasCalls(in.readAllBytes())) {
              return true;
            }
          }
        }
      }
      return false;
    }
  }

  /** Like every second copy, it has its calls for the time rewritten. */
  private static final class RewrittenCopy extends ProjectClassLoader {
    RewrittenCopy(ClassLoader parent) {
      super(parent);
    }

    @Override
    protected boolean reloads(String file) {
      URL url = getParent().getResource(file);
      return url != null
          && !ProjectCode.isALibraryClock(file)
          && PROJECT.has(file, url.getProtocol().equals("file") ? "file:/" : url.toString());
    }

    @Override
    protected byte[] changed(String file, byte[] bytes) {
      return bytes;
    }
  }
}
