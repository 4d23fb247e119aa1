package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.json.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Identifies all that a module's answers can depend on: its classes and resources, the files that
 * they name, its fixtures, its libraries, and the settings of a re-run. It errs towards another
 * digest, which only makes a diff compare the answers.
 */
final class LogicDigest {
  private static final List<String> PARTS = List.of("code", "libraries", "settings");

  /** These lead to live systems, which a re-run does not reach, and must not be guessable. */
  private static final Pattern SECRET =
      Pattern.compile("(?i)passw|secret|token|credential|api.?key|access.?key");

  /** The build or production writes these, so they differ between checkouts. */
  private static final Pattern NO_CONFIGURATION =
      Pattern.compile("(?i).*\\.(db|sqlite|jsonl|gz|log|md)|pom\\.xml|" + AcceptFile.NAME);

  private final DiffSetup setup;
  private final ModuleLayout layout;
  private final Map<Path, LogicFiles> read = new HashMap<>();
  private final Map<String, String> bySystem = new HashMap<>();

  LogicDigest(DiffSetup setup) {
    this.setup = setup;
    this.layout = setup.context().layout();
  }

  /** Names the first part in which two digests differ. */
  static String difference(String one, String other) {
    int part = Arrays.mismatch(one.split("-", -1), other.split("-", -1));
    return PARTS.get(Math.max(0, Math.min(part, PARTS.size() - 1)));
  }

  /** Returns the digest of the logic behind a subject. */
  String of(DiffSubject subject) throws IOException {
    String known = bySystem.get(subject.name());
    if (known == null) {
      known = compute(subject.spec());
      bySystem.put(subject.name(), known);
    }
    return known;
  }

  private String compute(SubjectSpec spec) throws IOException {
    String subject =
        Arrays.asList(
                spec.name().reference().replaceAll("\\s", ""),
                spec.instance(),
                spec.mapper(),
                spec.model() == null ? null : spec.model().labels())
            .toString();
    var code = new ArrayList<LogicFiles>();
    List<Path> folders = layout.classes();
    for (int i = 0; i < folders.size(); i++) {
      code.add(
          i < folders.size() - 1
              ? LogicFiles.ofTests(folders.get(i), subject)
              : built(folders.get(i)));
    }
    String own = code.stream().map(LogicFiles::listing).collect(joining());
    var libraries = new StringBuilder();
    for (LogicSources.Dependency library : setup.request().logic().libraries()) {
      if (library.released() && library.file().toString().endsWith(".jar")) {
        libraries.append(checksums(library.file()));
      } else {
        code.add(built(library.file()));
        libraries.append(built(library.file()).listing());
      }
    }
    return Stream.of(own + namedFiles(code), libraries, subject + settings() + variables(code))
        .map(part -> Sha256.of(part).substring(0, 12))
        .collect(joining("-"));
  }

  private LogicFiles built(Path place) throws IOException {
    LogicFiles files = read.get(place);
    if (files == null) {
      files = LogicFiles.of(place);
      read.put(place, files);
    }
    return files;
  }

  /** A jar's directory has a checksum of each file, which spares unpacking it. */
  private static String checksums(Path library) throws IOException {
    try (var jar = new ZipFile(library.toFile())) {
      return Sha256.of(
          jar.stream()
              .map(entry -> entry.getName() + " " + entry.getCrc() + " " + entry.getSize())
              .sorted()
              .collect(joining("\n")));
    }
  }

  /** Covers the module's files that the code names by a path, and those that Spring Boot reads. */
  private String namedFiles(List<LogicFiles> code) throws IOException {
    var files = new HashSet<Path>();
    for (LogicFiles each : code) {
      each.literals.stream()
          .filter(text -> text.matches("[\\w.][\\w ./-]{0,200}\\.\\w+"))
          .forEach(text -> files.add(layout.base().resolve(text).normalize()));
    }
    for (Path folder : List.of(layout.base(), layout.base().resolve("config"))) {
      if (Files.isDirectory(folder)) {
        try (var found = Files.newDirectoryStream(folder, "application*.{yml,yaml,properties}")) {
          found.forEach(files::add);
        }
      }
    }
    var digests = new TreeMap<String, String>();
    for (Path file : files) {
      if (Files.isRegularFile(file)
          && !file.startsWith(layout.target())
          && !file.toString().equals(setup.request().baseline().location())
          && !NO_CONFIGURATION.matcher(String.valueOf(file.getFileName())).matches()) {
        digests.put(
            layout.base().relativize(file).toString().replace(File.separatorChar, '/'),
            Sha256.of(LogicFiles.content(Files.readAllBytes(file))));
      }
    }
    return digests.toString();
  }

  private String settings() {
    Request.Diff request = setup.request();
    ModuleBoundary boundary = layout.boundary();
    return List.of(
            request.refactorings().renamed(),
            request.refactorings().defaults(),
            new TreeSet<>(request.limits().ignored()),
            request.limits().confidenceTolerance(),
            new TreeSet<>(boundary.watched()),
            new TreeSet<>(boundary.reads()),
            new TreeSet<>(boundary.writes()))
        .toString();
  }

  private String variables(List<LogicFiles> code) {
    var values = new TreeMap<String, String>();
    for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
      if (code.stream().anyMatch(files -> files.variables.contains(variable.getKey()))) {
        values.put(variable.getKey(), variable.getValue());
      }
    }
    setup.request().logic().variables().forEach(each -> values.put(each.name(), each.value()));
    values
        .entrySet()
        .removeIf(
            each -> SECRET.matcher(each.getKey()).find() || SourceSpec.isUrl(each.getValue()));
    values.replaceAll(
        (name, value) -> value.replace(layout.base().toString(), "").replace('\\', '/'));
    return values.toString();
  }
}
