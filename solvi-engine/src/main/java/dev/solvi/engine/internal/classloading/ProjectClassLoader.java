package dev.solvi.engine.internal.classloading;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.time.TimeCallRewriter;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Loads a project's classes a second time, so that they can be changed, and shares its libraries.
 * The copies have static state of their own, and nothing on disk is touched. They see the time of
 * the running decision.
 */
public abstract class ProjectClassLoader extends ClassLoader {
  /** Types that pass between the engine and user code, so never reloaded, even from a fat jar. */
  private static final Pattern SHARED =
      Pattern.compile(
          "(java|javax|jakarta|com/fasterxml/jackson|tools/jackson|org/jspecify)/.*"
              + "|dev/solvi/((internal|engine|store|diff)/.*|[^/]*)");

  private static final Pattern JAR = Pattern.compile("^jar:(.*)!/$");

  private final @Nullable EarlierClassPath earlier;

  protected ProjectClassLoader(ClassLoader parent) {
    this(parent, null);
  }

  protected ProjectClassLoader(ClassLoader parent, @Nullable EarlierClassPath earlier) {
    super(parent);
    this.earlier = earlier;
  }

  /** Whether the class in this file, such as {@code com/acme/Loan.class}, is loaded again. */
  protected abstract boolean reloads(String file);

  /** Returns the bytes to define for a class, given those of its file. */
  protected abstract byte[] changed(String file, byte[] bytes);

  /** Has a changed class see the time of the running decision. */
  protected byte[] withDecisionTime(byte[] code) {
    return TimeCallRewriter.rewritten(code);
  }

  /** Whether this loads an earlier build, and that build has the file. */
  protected final boolean isEarlier(String file) {
    return earlier != null && earlier.has(file);
  }

  /** Whether this loads an earlier build, and has been asked for a resource of that. */
  public final boolean wasAskedFor(String resource) {
    return earlier != null && earlier.wasAskedFor(resource);
  }

  public static boolean isShared(String file) {
    return SHARED.matcher(file).matches();
  }

  /** Returns a loader that finds files only in these folders and jars. */
  public static URLClassLoader resources(List<Path> locations) throws IOException {
    var urls = new ArrayList<URL>();
    for (Path location : locations) {
      urls.add(location.toUri().toURL());
      if (Files.isRegularFile(location)) {
        for (String nested : List.of("BOOT-INF", "WEB-INF")) {
          urls.add(URI.create("jar:" + location.toUri() + "!/" + nested + "/classes/").toURL());
        }
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), null) {
      @Override
      public @Nullable URL getResource(String name) {
        return findResource(name);
      }
    };
  }

  @Override
  public @Nullable URL getResource(String name) {
    return earlier == null ? super.getResource(name) : resources(name).findFirst().orElse(null);
  }

  @Override
  public final Enumeration<URL> getResources(String name) throws IOException {
    return earlier == null ? super.getResources(name) : earlier.findAll(name, getParent());
  }

  @Override
  protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      if (isShared(file)) {
        return super.loadClass(name, resolve);
      } else if (!reloads(file)) {
        if (isMadeAtRunTime(name, file)) {
          throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolve);
      }
      byte[] original = bytes(file).orElseThrow(() -> new ClassNotFoundException(name));
      byte[] code = withDecisionTime(changed(file, original));
      return defineClass(name, code, 0, code.length, domainOf(file));
    }
  }

  /**
   * Whether a class in one of the project's packages has no file. Frameworks such as Spring look
   * for a proxy by its name before they generate it, and must not find the one that they made for
   * another copy of the project.
   */
  private boolean isMadeAtRunTime(String name, String file) {
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return getDefinedPackage(packageName) != null && getParent().getResource(file) == null;
  }

  /** Gives a class its code source, which code may use to find the files beside it. */
  private @Nullable ProtectionDomain domainOf(String file) {
    String url = String.valueOf(getResource(file));
    int end = url.length();
    for (long segments = file.chars().filter(c -> c == '/').count(); segments >= 0; segments--) {
      end = url.lastIndexOf('/', end - 1);
    }
    try {
      String location = JAR.matcher(url.substring(0, end + 1)).replaceFirst("$1");
      return new ProtectionDomain(
          new CodeSource(URI.create(location).toURL(), (CodeSigner[]) null), null, this, null);
    } catch (MalformedURLException | IllegalArgumentException noLocation) {
      return null;
    }
  }

  protected final Optional<byte[]> bytes(String file) {
    return ClassTrees.bytes(this, file);
  }
}
