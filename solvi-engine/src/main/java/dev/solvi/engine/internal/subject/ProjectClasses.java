package dev.solvi.engine.internal.subject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.internal.json.Names;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the user's classes without running their initialisers.
 *
 * @param loader also finds the build's resources
 */
public record ProjectClasses(ClassLoader loader, List<Path> folders) {
  private static final String SUFFIX = ".class";

  public Class<?> load(String name) {
    for (String binaryName : SubjectName.binaryNames(name)) {
      Class<?> type = tryToLoad(binaryName);
      if (type != null) {
        return type;
      }
    }
    throw new SubjectException(
        "there is no class " + name + " on the test class path" + suggestion(name));
  }

  private @Nullable Class<?> tryToLoad(String binaryName) {
    try {
      return Class.forName(binaryName, false, loader);
    } catch (ClassNotFoundException e) {
      return null;
    } catch (UnsupportedClassVersionError e) {
      throw new SubjectException(
          binaryName
              + " was compiled for a newer Java than "
              + Runtime.version().feature()
              + ", which runs the cases; set solvi.jvm, or use a toolchain");
    }
  }

  private String suggestion(String name) {
    List<String> own = own().keySet().stream().map(binary -> binary.replace('$', '.')).toList();
    String simple = name.substring(name.lastIndexOf('.') + 1);
    return Optional.ofNullable(Names.nearest(name, own))
        .or(() -> own.stream().filter(other -> other.endsWith("." + simple)).findFirst())
        .map(meant -> "; did you mean " + meant + "?")
        .orElse("; check its name and package, or write it");
  }

  /** Returns the names of the module's own concrete classes that have an annotation. */
  public List<String> annotatedWith(Class<? extends Annotation> annotation) {
    return own().entrySet().stream()
        .filter(type -> has(type.getKey(), type.getValue(), annotation))
        .map(Map.Entry::getKey)
        .toList();
  }

  private boolean has(String name, Path file, Class<? extends Annotation> annotation) {
    try {
      // Looking at the bytes first spares loading every class of the module.
      if (!Files.readString(file, ISO_8859_1).contains(annotation.descriptorString())) {
        return false;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Class<?> type = tryToLoad(name);
    return type != null
        && type.isAnnotationPresent(annotation)
        && !Modifier.isAbstract(type.getModifiers());
  }

  private SortedMap<String, Path> own() {
    var classes = new TreeMap<String, Path>();
    for (Path folder : folders.stream().filter(Files::isDirectory).toList()) {
      try (Stream<Path> files = Files.walk(folder)) {
        files.forEach(
            file -> {
              String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
              if (name.endsWith(SUFFIX)) {
                classes.putIfAbsent(name.substring(0, name.length() - SUFFIX.length()), file);
              }
            });
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return classes;
  }
}
