package dev.solvi.launcher;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles.Jar;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Reads what a jar or a war tells of its libraries. A folder tells nothing. */
record PackagedBuild(Path file) {
  private static final String NESTED = "(BOOT|WEB)-INF/lib(-provided)?/[^/\\\\:]+\\.jar";
  private static final String MAVEN = "META-INF/maven/[^/]+/[^/]+/pom\\.";
  private static final Pattern FILE_NAME = Pattern.compile("(.+?)(?:-(\\d+(?:\\..*)?))?\\.jar");

  /** Returns the jars inside it, unpacked. */
  List<Jar> nestedLibraries(FrontEnd frontEnd) throws IOException {
    List<ZipEntry> nested = entries(NESTED);
    var jars = new ArrayList<Jar>();
    if (!nested.isEmpty()) {
      Path folder = unpack(nested, frontEnd);
      for (ZipEntry entry : nested) {
        jars.add(new PackagedBuild(folder.resolve(nameOf(entry))).identify(frontEnd.module()));
      }
    }
    return jars;
  }

  /** Returns the libraries that its own POM names. A shaded jar has several, and needs none. */
  List<Jar> declaredLibraries(FrontEnd frontEnd) throws IOException {
    List<ZipEntry> poms = entries(MAVEN + "xml");
    if (poms.size() != 1) {
      return List.of();
    }
    try (var scratch = ScratchFolder.in(frontEnd.module().layout().target())) {
      extract(poms, scratch.folder());
      return frontEnd.artifacts().librariesOf(scratch.folder().resolve("pom.xml"), file);
    }
  }

  /** Names it by its {@code pom.properties}, or else by its file and today's libraries. */
  Jar identify(BuildModule module) throws IOException {
    String fileName = file.toFile().getName();
    Optional<Jar> declared = declaredIdentity(fileName);
    if (declared.isPresent()) {
      return declared.get();
    }
    Matcher parts = FILE_NAME.matcher(fileName);
    if (!parts.matches()) {
      return new Jar(fileName, "", file);
    }
    String artifact = parts.group(1);
    List<String> namesakes =
        module.libraries().stream()
            .filter(library -> library.artifact().equals(artifact))
            .map(Library::key)
            .distinct()
            .toList();
    String version = parts.group(2) == null ? "" : parts.group(2);
    return new Jar(namesakes.size() == 1 ? namesakes.get(0) : artifact, version, file);
  }

  /** A library may have the {@code pom.properties} of what it has shaded, and none of its own. */
  private Optional<Jar> declaredIdentity(String fileName) throws IOException {
    List<ZipEntry> entries = entries(MAVEN + "properties");
    for (ZipEntry entry : entries) {
      var pom = new Properties();
      try (var zip = new ZipFile(file.toFile());
          InputStream in = zip.getInputStream(entry)) {
        pom.load(in);
      }
      String artifact = pom.getProperty("artifactId", "");
      String version = pom.getProperty("version", "");
      if (fileName.startsWith(artifact + "-" + version)
          || (entries.size() == 1 && !fileName.matches(".*-\\d.*"))) {
        return Optional.of(new Jar(pom.getProperty("groupId") + ":" + artifact, version, file));
      }
    }
    return Optional.empty();
  }

  private Path unpack(List<ZipEntry> entries, FrontEnd frontEnd) throws IOException {
    List<String> content =
        entries.stream().map(each -> each + " " + each.getSize() + " " + each.getCrc()).toList();
    return new EarlierBuildCache(frontEnd.compiler().sharedTarget())
        .get("lib-" + EarlierBuildCache.key(content), (entry, scratch) -> extract(entries, entry));
  }

  private void extract(List<ZipEntry> entries, Path folder) throws IOException {
    try (var zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : entries) {
        try (InputStream in = zip.getInputStream(entry)) {
          Files.copy(in, folder.resolve(nameOf(entry)), REPLACE_EXISTING);
        }
      }
    }
  }

  private static String nameOf(ZipEntry entry) {
    return entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
  }

  private List<ZipEntry> entries(String regex) throws IOException {
    if (!Files.isRegularFile(file)) {
      return List.of();
    }
    Pattern names = Pattern.compile(regex);
    try (var zip = new ZipFile(file.toFile())) {
      return zip.stream()
          .filter(entry -> names.matcher(entry.getName()).matches())
          .map(ZipEntry.class::cast)
          .toList();
    } catch (ZipException noJar) {
      return List.of(); // the fork says so, when it reads the classes
    }
  }
}
