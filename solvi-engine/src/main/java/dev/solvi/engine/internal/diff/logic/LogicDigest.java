package dev.solvi.engine.internal.diff.logic;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.edits.Secrets;
import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.json.Sha256;
import java.io.IOException;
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
 * they name, its fixtures, its libraries, the settings of a re-run, and the JDK. It errs towards
 * another digest, with which an approval covers only the decisions that it saw.
 */
public final class LogicDigest {
  private static final List<String> PARTS =
      List.of("other code", "other libraries", "other settings", "another JDK");

  /** No credential is as short as this. */
  private static final Pattern PLAIN = Pattern.compile("true|false|-?\\d{1,3}(\\.\\d+)?");

  /** One of the options that a value holds for another program. */
  private static final Pattern OPTION =
      Pattern.compile("(?<![^\\s,\"'])(?:-D|--)([\\w.-]+)=(\\S+)");

  private final Request.Diff request;
  private final ModuleLayout layout;
  private final Map<Path, LogicFiles> read = new HashMap<>();
  private final Map<String, String> bySystem = new HashMap<>();

  public LogicDigest(ModuleLayout layout, Request.Diff request) {
    this.request = request;
    this.layout = layout;
  }

  /** Names the first part in which two digests differ. */
  public static String difference(String one, String other) {
    int part = Arrays.mismatch(one.split("-", -1), other.split("-", -1));
    return part < 0 ? "other surroundings" : PARTS.get(Math.min(part, PARTS.size() - 1));
  }

  /** Returns the digest of the logic behind a subject, which goes by the name of a system. */
  public String of(String system, SubjectSpec spec) throws IOException {
    String known = bySystem.get(system);
    if (known == null) {
      known = compute(spec);
      bySystem.put(system, known);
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
    List<LogicFiles> code = ownFiles(subject);
    String own = listing(code);
    code.addAll(builtLibraries());
    Map<String, String> variables = variables(code);
    return Stream.of(
            own + outsideFiles(code, variables).digests(),
            ofTheLibraries(),
            subject + settings() + variables)
        .map(part -> Sha256.of(part).substring(0, 12))
        .collect(joining("-", "", "-" + Runtime.version().feature()));
  }

  /** Returns what identifies the module's classes and resources, wherever they lie. */
  public String ofTheModule() throws IOException {
    return listing(ownFiles(""));
  }

  /** The same for its libraries. */
  public String ofTheLibraries() throws IOException {
    var libraries = new StringBuilder();
    for (LogicSources.Dependency library : request.logic().libraries()) {
      libraries.append(
          isReleased(library) ? checksums(library.file()) : built(library.file()).listing());
    }
    return libraries.toString();
  }

  /** The same for the classes and resources of the earlier build. */
  public String ofTheEarlierBuild() throws IOException {
    var places = new ArrayList<LogicFiles>();
    for (Path place : request.against().classes()) {
      places.add(built(place));
    }
    return listing(places);
  }

  /**
   * Returns the values of the variables that the build sets or the code names, and the digests of
   * the files in the module's folder that they name, each by the words for it.
   */
  public Map<String, String> surroundings() throws IOException {
    List<LogicFiles> code = ownFiles("");
    code.addAll(builtLibraries());
    Map<String, String> variables = variables(code);
    var all = new TreeMap<String, String>();
    variables.forEach((name, value) -> all.put("value of " + name, value));
    outsideFiles(code, variables)
        .digests()
        .forEach((name, digest) -> all.put("file " + name, digest));
    all.keySet().removeIf(words -> words.startsWith("file ../"));
    return all;
  }

  /** Returns the digest of a file's content, which is the same with either ending of lines. */
  public static String ofAFile(Path file) throws IOException {
    return OutsideFiles.digest(file);
  }

  /** Returns the files of the libraries that are not the same on every machine. */
  List<LogicFiles> builtLibraries() throws IOException {
    var files = new ArrayList<LogicFiles>();
    for (LogicSources.Dependency library : request.logic().libraries()) {
      if (!isReleased(library)) {
        files.add(built(library.file()));
      }
    }
    return files;
  }

  private static boolean isReleased(LogicSources.Dependency library) {
    return library.released() && library.file().toString().endsWith(".jar");
  }

  List<LogicFiles> ownFiles(String subject) throws IOException {
    var files = new ArrayList<LogicFiles>();
    List<Path> folders = layout.classes();
    for (int i = 0; i < folders.size(); i++) {
      files.add(
          i < folders.size() - 1
              ? LogicFiles.ofTests(folders.get(i), subject)
              : built(folders.get(i)));
    }
    return files;
  }

  private static String listing(List<LogicFiles> places) {
    return places.stream().map(LogicFiles::listing).collect(joining());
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

  OutsideFiles outsideFiles(List<LogicFiles> code, Map<String, String> variables)
      throws IOException {
    var ofVariables = new OutsideNames();
    variables.values().forEach(value -> ofVariables.addPath(value, false));
    var starts = new HashSet<>(ofVariables.paths());
    code.forEach(files -> starts.addAll(files.names.paths()));
    return new OutsideFiles(layout, request, starts);
  }

  private String settings() {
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

  static Map<String, String> namedVariables(List<LogicFiles> code) {
    var values = new TreeMap<>(System.getenv());
    values
        .keySet()
        .removeIf(name -> code.stream().noneMatch(files -> files.names.hasVariable(name)));
    return values;
  }

  static boolean isACredential(String name, String value) {
    return (Secrets.mayBeIn(name) && !PLAIN.matcher(value).matches())
        || OPTION.matcher(value).results().anyMatch(it -> isACredential(it.group(1), it.group(2)));
  }

  Map<String, String> variables(List<LogicFiles> code) {
    Map<String, String> values = namedVariables(code);
    request.logic().variables().forEach(each -> values.put(each.name(), each.value()));
    return comparable(values, layout);
  }

  /**
   * Returns variables as they are on any machine. Credentials and URLs are left out: they lead to
   * live systems, which a re-run does not reach.
   */
  public static Map<String, String> comparable(Map<String, String> variables, ModuleLayout layout) {
    var values = new TreeMap<>(variables);
    String base = layout.base().toString().replace('\\', '/');
    values.replaceAll(
        (name, value) ->
            value.replace('\\', '/').replaceFirst("^file:(//)?", "").replace(base, "."));
    values
        .entrySet()
        .removeIf(
            each ->
                SourceSpec.isUrl(each.getValue()) || isACredential(each.getKey(), each.getValue()));
    return values;
  }
}
