package dev.solvi.engine.internal.classloading;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A folder or a jar of a class path. Of a Spring Boot jar or a war, only its own classes count. */
public record BuildPlace(Path path) {
  /** Reads the content of a file, while that is being visited. */
  public interface Content {
    byte[] read() throws IOException;
  }

  /** Is shown each file, by a name such as {@code com/acme/Loan.class}. */
  public interface Visitor {
    void visit(String name, Content content) throws IOException;
  }

  /** Returns the place in which a class loader has found a file; nothing if it is the JDK. */
  public static Optional<BuildPlace> of(URL url, String name) {
    String text = url.toString();
    if (text.startsWith("jar:file:")) {
      return Optional.of(
          new BuildPlace(Path.of(URI.create(text.substring(4, text.indexOf("!/"))))));
    } else if (!text.startsWith("file:")) {
      return Optional.empty();
    }
    Path folder = Path.of(URI.create(text));
    for (int i = Path.of(name).getNameCount(); i > 0 && folder.getParent() != null; i--) {
      folder = folder.getParent();
    }
    return Optional.of(new BuildPlace(folder));
  }

  /** Whether a build has just made it, unlike a jar from a repository. */
  public boolean isBuilt() {
    Path folder = path.getParent();
    return Files.isDirectory(path)
        || (folder != null && (folder.endsWith("target") || folder.endsWith("build/libs")));
  }

  public boolean isAt(Path other) {
    try {
      return Files.isSameFile(path, other);
    } catch (IOException noSuchPlace) {
      return false;
    }
  }

  /** Returns the names of its classes that another copy of the project may load again. */
  public List<String> classes() throws IOException {
    var names = new ArrayList<String>();
    forEach((name, content) -> names.add(name));
    names.removeIf(name -> !name.endsWith(".class"));
    return names;
  }

  /** Visits its files in order, apart from shared classes and what describes a jar. */
  public void forEach(Visitor visitor) throws IOException {
    if (Files.isDirectory(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          String name = path.relativize(file).toString().replace('\\', '/');
          visit(name, () -> Files.readAllBytes(file), visitor);
        }
      }
    } else if (Files.exists(path)) {
      try (var jar = new ZipFile(path.toFile())) {
        forEachIn(jar, visitor);
      }
    }
  }

  private static void forEachIn(ZipFile jar, Visitor visitor) throws IOException {
    List<String> names =
        Collections.list(jar.entries()).stream().map(ZipEntry::getName).sorted().toList();
    String root =
        Stream.of("BOOT-INF/classes/", "WEB-INF/classes/")
            .filter(nested -> names.stream().anyMatch(name -> name.startsWith(nested)))
            .findFirst()
            .orElse("");
    for (String name : names) {
      boolean own = name.startsWith(root) || name.startsWith("META-INF/");
      if (own && !name.endsWith("/") && !("/" + name).matches(".*[/\\\\](\\.\\.)?[/\\\\].*")) {
        Content content =
            () -> {
              try (InputStream in = jar.getInputStream(jar.getEntry(name))) {
                return in.readAllBytes();
              }
            };
        visit(name.startsWith(root) ? name.substring(root.length()) : name, content, visitor);
      }
    }
  }

  private static void visit(String name, Content content, Visitor visitor) throws IOException {
    boolean skipped =
        name.endsWith(".class")
            ? ProjectClassLoader.isShared(name)
                || name.startsWith("META-INF/")
                || name.equals("module-info.class")
            : name.equals("META-INF/MANIFEST.MF") || name.startsWith("META-INF/maven/");
    if (!skipped) {
      visitor.visit(name, content);
    }
  }
}
