package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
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
  private final Map<String, byte[]> files = new HashMap<>();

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
        loader.readJars(Class.forName(reader, false, ENGINE), name);
        known = loader.loadClass(reader).getConstructor().newInstance();
      } catch (ReflectiveOperationException | URISyntaxException | LinkageError e) {
        throw new IOException("solvi-" + name + " is damaged, or not of solvi's version: " + e, e);
      }
      READERS.put(name, known);
    }
    return type.cast(known);
  }

  private void readJars(Class<?> inTheModule, String name) throws IOException, URISyntaxException {
    Path module = Path.of(inTheModule.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (FileSystem jar = Files.isDirectory(module) ? null : FileSystems.newFileSystem(module);
        Stream<Path> libraries =
            Files.list(
                (jar == null ? module : jar.getPath("/")).resolve("META-INF/solvi/" + name))) {
      for (Path library : libraries.sorted().toList()) {
        try (var zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(library)))) {
          for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
            files.putIfAbsent(entry.getName(), zip.readAllBytes());
          }
        }
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith(ownPackage)) {
      try (InputStream in = ENGINE.getResourceAsStream(fileOf(name))) {
        return define(name, in == null ? null : in.readAllBytes());
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
    return SHARED.stream().anyMatch(name::startsWith)
        ? ENGINE.loadClass(name)
        : define(name, files.get(fileOf(name)));
  }

  private Class<?> define(String name, byte @Nullable [] bytes) throws ClassNotFoundException {
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    byte[] bytes = files.get(name);
    return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes);
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }
}
