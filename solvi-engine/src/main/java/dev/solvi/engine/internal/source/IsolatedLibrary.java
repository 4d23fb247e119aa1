package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads a reader with its libraries, apart from the project's classes.
 *
 * <p>A module such as {@code solvi-xlsx} has the libraries as whole jars under {@code
 * META-INF/solvi/NAME}, where no other class loader finds their classes. So it can stand on any
 * class path, and neither side meets the other's version of a library.
 */
public final class IsolatedLibrary extends ClassLoader {
  /** What passes between a reader and the engine. */
  private static final List<String> SHARED = List.of("dev.solvi.", "com.fasterxml.jackson.");

  private static final ClassLoader ENGINE = requireNonNull(IsolatedLibrary.class.getClassLoader());
  private static final Map<String, Object> READERS = new HashMap<>();

  private final String ownPackage;
  private final List<ZipFile> jars = new ArrayList<>();

  private IsolatedLibrary(String name, String ownPackage) {
    super("solvi-" + name, getPlatformClassLoader());
    this.ownPackage = ownPackage;
  }

  /**
   * Returns the one instance of a module's reader.
   *
   * @param name the module's, after {@code solvi-}
   * @param reader the name of its class
   * @throws RowException if the module is not on the class path
   */
  public static synchronized <T> T reader(String name, String reader, Class<T> type)
      throws IOException {
    Object known = READERS.get(name);
    if (known == null) {
      URL entry = ENGINE.getResource(fileOf(reader));
      if (entry == null) {
        throw new RowException(
            ("solvi reads such a file with dev.solvi:solvi-%s; add that to the project's test"
                    + " dependencies, at solvi's version. It brings no class that the project could meet")
                .formatted(name));
      }
      var loader = new IsolatedLibrary(name, reader.substring(0, reader.lastIndexOf('.') + 1));
      try {
        loader.openJars(Class.forName(reader, false, ENGINE), name);
        known = loader.loadClass(reader).getConstructor().newInstance();
      } catch (ReflectiveOperationException | URISyntaxException | LinkageError e) {
        throw new IOException("solvi-" + name + " is damaged, or not of solvi's version: " + e, e);
      }
      READERS.put(name, known);
    }
    return type.cast(known);
  }

  private void openJars(Class<?> inTheModule, String name) throws IOException, URISyntaxException {
    Path module = Path.of(inTheModule.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (FileSystem jar = Files.isDirectory(module) ? null : FileSystems.newFileSystem(module);
        Stream<Path> libraries =
            Files.list(
                (jar == null ? module : jar.getPath("/")).resolve("META-INF/solvi/" + name))) {
      for (Path library : libraries.sorted().toList()) {
        Path copy = Files.createTempFile("solvi-", ".jar");
        try (OutputStream out = Files.newOutputStream(copy)) {
          Files.copy(library, out);
        }
        // Stays open for as long as the JVM runs, and leaves no file behind however that ends.
        jars.add(new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE));
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean own = name.startsWith(ownPackage);
    if (!own && SHARED.stream().anyMatch(name::startsWith)) {
      return ENGINE.loadClass(name);
    }
    try (InputStream in = (own ? ENGINE : this).getResourceAsStream(fileOf(name))) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    for (ZipFile jar : jars) {
      ZipEntry entry = jar.getEntry(name);
      try {
        if (entry != null) {
          return jar.getInputStream(entry);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return super.getResourceAsStream(name);
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }
}
