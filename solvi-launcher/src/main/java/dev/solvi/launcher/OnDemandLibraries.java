package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The drivers, readers and solver that a fork gets only if its request needs them. {@code
 * libraries.properties} has their coordinates.
 */
final class OnDemandLibraries {
  /**
   * A library to add unless the project has its own.
   *
   * @param coordinates {@code group:artifact:version}
   * @param purpose completes "solvi needs the library ..."
   */
  record Needed(String coordinates, String purpose) {}

  private static final Properties DECLARED = load();

  private OnDemandLibraries() {}

  static List<Needed> neededBy(Request.Goal goal, List<Library> project) throws IOException {
    var needed = new ArrayList<Needed>();
    for (String location : goal.locations()) {
      LocationFormat.allIn(location).forEach(format -> needed.addAll(forFormat(format)));
    }

    if (namesAWorkbook(goal)) {
      needed.addAll(listed(LocationFormat.WORKBOOK.name(), "to read workbooks"));
    }
    if (goal.needsTheSolver()) {
      needed.addAll(forSolver());
    }
    if (goal instanceof Request.ExplainTests) {
      needed.addAll(forJUnit(project));
    }
    return needed;
  }

  /** Returns the readers for a baseline whose files only a cluster can list. */
  static List<Needed> forFilesElsewhere(Request.Diff diff) throws IOException {
    String location = diff.baseline().location();
    boolean elsewhere =
        SourceSpec.isUrl(location)
            ? SourceSpec.isOnHadoop(location)
            : !LocationFormat.hasFiles(location);
    return elsewhere
        ? Stream.of(LocationFormat.PARQUET, LocationFormat.WORKBOOK)
            .flatMap(format -> forFormat(format).stream())
            .toList()
        : List.of();
  }

  /** Returns all but JUnit's, which depend on the project. */
  static List<Needed> all() {
    var all = new ArrayList<>(forSolver());
    Stream.of(LocationFormat.values()).forEach(format -> all.addAll(forFormat(format)));
    return all;
  }

  static List<Needed> forJUnit(List<Library> project) {
    return JUnitLibraries.neededBeside(project).stream()
        .map(coordinates -> new Needed(coordinates, "to run JUnit tests"))
        .toList();
  }

  /** Returns an entry of {@code libraries.properties}, or an empty text. */
  static String declared(String key) {
    return DECLARED.getProperty(key, "");
  }

  /** Most goals are handed case files, each in its own place, if only to learn the subject. */
  private static boolean namesAWorkbook(@Nullable Object part) {
    if (part instanceof Path file) {
      return file.toString().matches("(?is).*\\.xls[xm]");
    } else if (part instanceof List<?> list) {
      return list.stream().anyMatch(OnDemandLibraries::namesAWorkbook);
    }
    return part instanceof Record
        && Stream.of(part.getClass().getRecordComponents())
            .anyMatch(each -> namesAWorkbook(valueOf(each, part)));
  }

  private static @Nullable Object valueOf(RecordComponent component, Object holder) {
    try {
      return component.getAccessor().invoke(holder);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<Needed> forFormat(LocationFormat format) {
    return listed(format.name(), "to read or write decisions");
  }

  private static List<Needed> forSolver() {
    return listed("SOLVER", "for the solver");
  }

  static List<Needed> listed(String key, String purpose) {
    return Stream.of(declared(key).split(" +", -1))
        .filter(coordinates -> !coordinates.isEmpty())
        .map(coordinates -> new Needed(coordinates, purpose))
        .toList();
  }

  private static Properties load() {
    try (InputStream in = OnDemandLibraries.class.getResourceAsStream("libraries.properties")) {
      var declared = new Properties();
      declared.load(in);
      return declared;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
