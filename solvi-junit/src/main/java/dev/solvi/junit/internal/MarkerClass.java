package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.worker.LocalRun;
import dev.solvi.junit.SolviCases;
import dev.solvi.launcher.TestRunnerOptions;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, for a class with {@link SolviCases}, what Maven tells the plugin. */
final class MarkerClass {
  /** The goals that a failure may advise are run by Maven, whoever runs the tests. */
  static final Commands MAVEN = new Commands("mvn solvi:", "-Dsolvi.", List.of());

  private static final List<String> DEFAULT_PLACES = List.of("src/test", "src/main");
  private static final List<String> SIGNS_OF_A_MODULE =
      List.of("pom.xml", "build.gradle", "build.gradle.kts");

  private final Class<?> type;
  private final SolviCases annotation;
  private final Path base;

  MarkerClass(Class<?> type) {
    this.type = type;
    this.annotation = type.getAnnotation(SolviCases.class);
    this.base = moduleOf(type);
  }

  static boolean isOn(Class<?> type) {
    return type.isAnnotationPresent(SolviCases.class);
  }

  /** Returns the folder or jar that the marker's class is in, if it has one. */
  @Nullable Path location() {
    return locationOf(type);
  }

  /** Goes up from the class file, since each launcher has its own idea of the working folder. */
  private static Path moduleOf(Class<?> type) {
    for (Path folder = locationOf(type); folder != null; folder = folder.getParent()) {
      if (SIGNS_OF_A_MODULE.stream().map(folder::resolve).anyMatch(Files::isRegularFile)) {
        return folder;
      }
    }
    return Path.of("").toAbsolutePath();
  }

  private static @Nullable Path locationOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL url = source == null ? null : source.getLocation();
    try {
      return url == null || !url.getProtocol().equals("file") ? null : Path.of(url.toURI());
    } catch (URISyntaxException e) {
      return null;
    }
  }

  /**
   * Finds the files among the sources. Their copies among the classes may be stale, and are not
   * where a failure should send anybody.
   *
   * @throws MarkerSetupException if there is none, or the annotation or a parameter is at fault
   */
  LocalRun localRun(JUnitSettings settings) throws IOException {
    List<Path> places = places();
    ClassLoader loader = requireNonNullElse(type.getClassLoader(), LocalRun.loader());
    List<Path> folders = LocalRun.classFolders(loader);
    List<Path> own = folders.stream().filter(folder -> folder.startsWith(base)).toList();
    List<Path> classes = own.isEmpty() ? folders : own;
    List<Path> otherModules = folders.stream().filter(folder -> !classes.contains(folder)).toList();
    TestRunnerOptions options = settings.options();
    var test =
        new Request.Test(
            CaseFiles.find(places, CaseFileScanner.extensions()),
            options.filter(),
            subject(),
            null,
            options.search(otherModules),
            CaseFiles.corpora(places),
            options.showValues());
    if (test.isEmpty()) {
      throw new MarkerSetupException(whyNone(places));
    }
    return LocalRun.of(base, loader, classes, MAVEN, test)
        .allowingLive(options.allowLive())
        .within(options.boundary());
  }

  private List<String> placesAsWritten() {
    return annotation.value().length == 0 ? DEFAULT_PLACES : List.of(annotation.value());
  }

  private List<Path> places() {
    var places = new ArrayList<Path>();
    for (String written : placesAsWritten()) {
      Path place = base.resolve(written).normalize();
      if (Files.exists(place)) {
        places.add(place);
      } else if (annotation.value().length > 0) {
        throw new MarkerSetupException(
            "@SolviCases names "
                + place
                + ", which does not exist; paths start at the module's folder");
      }
    }
    return places;
  }

  private String whyNone(List<Path> places) throws IOException {
    List<String> nearMisses =
        CaseFiles.nearMisses(places).stream().limit(3).map(Path::toString).toList();
    return "there is no *.cases.json, *.cases.csv or *.corpus.json in "
        + String.join(", ", placesAsWritten())
        + " of "
        + base
        + (nearMisses.isEmpty()
            ? ""
            : "; rename " + String.join(", ", nearMisses) + " if it holds cases");
  }

  private @Nullable SubjectName subject() {
    List<SubjectName> named =
        Stream.of(
                new SubjectName(SubjectName.Kind.TASK, annotation.task()),
                new SubjectName(SubjectName.Kind.SYSTEM, annotation.system()),
                new SubjectName(SubjectName.Kind.METHOD, annotation.method()),
                new SubjectName(SubjectName.Kind.DMN, annotation.dmn()))
            .filter(name -> !name.reference().isBlank())
            .toList();
    if (named.size() > 1) {
      throw new MarkerSetupException("@SolviCases takes only one of task, system, method and dmn");
    }
    return named.isEmpty() ? null : named.get(0);
  }
}
