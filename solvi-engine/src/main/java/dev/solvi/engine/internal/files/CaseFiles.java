package dev.solvi.engine.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds case files and corpora by their names, so that a module without any needs no fork. */
public final class CaseFiles {
  /** The extensions of the case files that solvi itself reads. */
  public static final List<String> EXTENSIONS = List.of("json", "csv", "xlsx");

  private static final String CORPUS = ".corpus.json";
  private static final Set<String> NOT_SOURCES = Set.of("target", "node_modules");

  private CaseFiles() {}

  /** Finds the case files with solvi's own {@link #EXTENSIONS}. */
  public static List<Path> find(Collection<Path> paths) throws IOException {
    return find(paths, EXTENSIONS);
  }

  /**
   * Returns, sorted, each given file but a corpus, and every {@code cases.EXT} and {@code
   * *.cases.EXT} below each given folder.
   *
   * @param extensions in lower case, without the dot
   */
  public static List<Path> find(Collection<Path> paths, Collection<String> extensions)
      throws IOException {
    return matching(paths, name -> isCaseFile(name, extensions) || isNamedAsInTheTck(name)).stream()
        .filter(file -> !isCorpus(file) && !isOtherXml(file))
        .toList();
  }

  /** Whether a file is named as the DMN TCK names its test cases, or {@code *.cases.xml}. */
  public static boolean isNamedAsInTheTck(String name) {
    return name.endsWith(".xml") && name.matches("(?s).*-test-\\d+\\.xml|(.*[./])?cases\\.xml");
  }

  /** Other tools give their files such names too. */
  private static boolean isOtherXml(Path file) {
    if (!isNamedAsInTheTck(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT))) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return !new String(in.readNBytes(16 << 10), ISO_8859_1)
          .replace("\0", "")
          .contains("omg.org/spec/DMN");
    } catch (IOException reportedWhenItIsRun) {
      return false;
    }
  }

  /** Returns, sorted, every {@code *.corpus.json} among the given files and below the folders. */
  public static List<Path> corpora(Collection<Path> paths) throws IOException {
    return matching(paths, name -> name.endsWith(CORPUS)).stream()
        .filter(CaseFiles::isCorpus)
        .toList();
  }

  public static boolean isCorpus(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).endsWith(CORPUS);
  }

  /** Returns, sorted, the labelled sets among the given files and below the folders. */
  public static List<Path> labelledSets(Collection<Path> paths) throws IOException {
    return matching(paths, CaseFiles::isLabelledSet).stream()
        .filter(CaseFiles::isLabelledSet)
        .toList();
  }

  /** Whether a file is named {@code *.honesty.EXT}. */
  public static boolean isLabelledSet(Path file) {
    return isLabelledSet(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
  }

  private static boolean isLabelledSet(String name) {
    return EXTENSIONS.stream().anyMatch(extension -> name.endsWith(".honesty." + extension));
  }

  private static List<Path> matching(Collection<Path> paths, Predicate<String> lowerCaseName)
      throws IOException {
    var found = new TreeMap<Path, Path>();
    for (Path path : paths) {
      for (Path file : Files.isDirectory(path) ? below(path, lowerCaseName) : List.of(path)) {
        found.putIfAbsent(
            Files.exists(file) ? file.toRealPath() : file, file.toAbsolutePath().normalize());
      }
    }
    return found.values().stream().sorted(comparing(Path::toString)).toList();
  }

  /** Returns the files below the folders that look as if they were meant to be found. */
  public static List<Path> nearMisses(Collection<Path> folders) throws IOException {

    var found = new ArrayList<Path>();
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        found.addAll(
            below(
                folder,
                name ->
                    !isCaseFile(name, EXTENSIONS)
                        && !name.endsWith(CORPUS)
                        && !isLabelledSet(name)
                        && name.matches("(.*[._-])?cases?([._-].*)?\\.(json|csv|tsv|xls|ods).*")));
      }
    }
    found.removeIf(CaseFiles::isExported);
    Collections.sort(found);
    return found;
  }

  /** Whether it is the workbook from which a CSV file beside it was saved. */
  private static boolean isExported(Path file) {
    String name = file.getFileName().toString();
    String export = name.replaceFirst("(?i)\\.(xls.?|ods)$", ".csv");
    return !export.equals(name) && Files.exists(file.resolveSibling(export));
  }

  private static boolean isCaseFile(String name, Collection<String> extensions) {
    return extensions.stream().anyMatch(extension -> ("." + name).endsWith(".cases." + extension));
  }

  private static List<Path> below(Path folder, Predicate<String> lowerCaseName) throws IOException {
    var found = new ArrayList<Path>();
    Files.walkFileTree(
        folder,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path dir, BasicFileAttributes attributes) {
            return !dir.equals(folder) && isGenerated(dir)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = file.getFileName().toString();
            // Excel keeps a file named ~$... beside each that is open.
            if (!name.startsWith(".")
                && !name.startsWith("~$")
                && lowerCaseName.test(name.toLowerCase(Locale.ROOT))) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (failure instanceof FileSystemLoopException) {
              return FileVisitResult.CONTINUE;
            }
            throw failure;
          }
        });
    return found;
  }

  /**
   * A package may be called {@code target}; a build's folder of that name has a project beside it.
   */
  private static boolean isGenerated(Path dir) {
    String name = dir.getFileName().toString();
    return name.startsWith(".")
        || (NOT_SOURCES.contains(name)
            && (Files.exists(dir.resolveSibling("pom.xml"))
                || Files.exists(dir.resolveSibling("package.json"))));
  }
}
