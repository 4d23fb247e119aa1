package dev.solvi.engine.internal.rules;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds and reads files of rules, in the formats that the class path has. */
public final class RuleFiles {
  private static final List<RuleFormat> FORMATS =
      ServiceLoader.load(RuleFormat.class, RuleFormat.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private RuleFiles() {}

  public static boolean haveAFormat() {
    return !FORMATS.isEmpty();
  }

  /** Goes by the file's name. */
  public static boolean isOne(String file) {
    return formatOf(file).isPresent();
  }

  /** Returns nothing for any other file, and for a damaged one. */
  public static Optional<RuleFile> read(String file, byte[] content) {
    return formatOf(file).flatMap(format -> format.read(file, content));
  }

  /** Reads a resource. */
  public static Optional<RuleFile> read(String file, ClassLoader loader) {
    try (InputStream in = loader.getResourceAsStream(file)) {
      return in == null ? Optional.empty() : read(file, in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file, e);
    }
  }

  private static Optional<RuleFormat> formatOf(String file) {
    return FORMATS.stream().filter(format -> format.reads(file)).findFirst();
  }

  /** Returns the names of those below some folders of a class path. */
  public static SortedSet<String> namesIn(List<Path> folders) {
    var names = new TreeSet<String>();
    for (Path folder : folders) {
      if (haveAFormat() && Files.isDirectory(folder)) {
        try (Stream<Path> files = Files.walk(folder)) {
          files
              .filter(Files::isRegularFile)
              .map(file -> folder.relativize(file).toString().replace('\\', '/'))
              .filter(RuleFiles::isOne)
              .forEach(names::add);
        } catch (IOException e) {
          throw new UncheckedIOException("cannot read " + folder, e);
        }
      }
    }
    return names;
  }

  /** Returns the texts that stand in a module's files, in the version that a loader has. */
  public static Set<String> textsIn(List<Path> folders, ClassLoader loader) {
    var texts = new HashSet<String>();
    for (String name : namesIn(folders)) {
      read(name, loader).stream()
          .flatMap(file -> file.constants().stream())
          .filter(constant -> !constant.isNumber())
          .forEach(constant -> texts.add(constant.text()));
    }
    return texts;
  }
}
