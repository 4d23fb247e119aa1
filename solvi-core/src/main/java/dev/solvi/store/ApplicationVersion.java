package dev.solvi.store;

import dev.solvi.Response;
import dev.solvi.internal.diff.RecorderNotes;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commit and the version of the running application, by which a diff finds its build.
 *
 * @param text such as {@code git:3f2a9c1 shop:1.4.0}, or one of the two; empty if neither is known
 */
record ApplicationVersion(String text) {
  /** What may stand between an application and the recorder that it makes. */
  private static final Pattern FRAMEWORK =
      Pattern.compile(
          "dev\\.solvi\\.(store\\.(Recorder|DecisionSink|ApplicationVersion)$|spring\\.internal\\.).*"
              + "|(java|jdk|sun|jakarta|kotlin|org\\.(springframework|apache|junit|eclipse))\\..*");

  /** Looks it up for the application that is calling. */
  static ApplicationVersion ofTheCaller() {
    try {
      // A server starts a war, so no class of the application need be calling.
      ClassLoader context = Thread.currentThread().getContextClassLoader();
      for (URL root :
          context == null ? List.<URL>of() : Collections.list(context.getResources(""))) {
        if (root.toString().matches(".*WEB-INF/classes[!/]*")) {
          return of(context, root.toString());
        }
      }
      Optional<Class<?>> caller =
          StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
              .walk(
                  frames ->
                      frames
                          .filter(frame -> !FRAMEWORK.matcher(frame.getClassName()).matches())
                          .findFirst()
                          .map(StackWalker.StackFrame::getDeclaringClass));
      return of(
          caller.map(Class::getClassLoader).orElse(context),
          caller
              .map(type -> type.getProtectionDomain().getCodeSource())
              .map(CodeSource::getLocation)
              .map(URL::toString)
              .orElse(null));
    } catch (IOException | RuntimeException unreadable) {
      return new ApplicationVersion(""); // recording must go on without it
    }
  }

  /** Takes the application's class loader, and the URL from which its classes come. */
  static ApplicationVersion of(@Nullable ClassLoader loader, @Nullable String location)
      throws IOException {
    Properties git = read(loader, "git.properties");
    Properties build = read(loader, "META-INF/build-info.properties");
    String commit =
        Stream.of("git.commit.id.full", "git.commit.id", "git.commit.id.abbrev")
            .map(key -> git.getProperty(key, "").strip())
            .filter(id -> id.matches("[0-9a-f]{7,64}"))
            .filter(id -> !Boolean.parseBoolean(git.getProperty("git.dirty")))
            .findFirst()
            .map(id -> "git:" + id)
            .orElse("");
    String release =
        release(build.getProperty("build.artifact"), build.getProperty("build.version"));
    if (release.isEmpty() && location != null) {
      release = releaseAt(location);
    }
    return new ApplicationVersion((commit + " " + release).strip());
  }

  /** A decision that is only passed on keeps the version that made it. */
  Response note(Response decision) {
    return text.isEmpty() || decision.notes().containsKey(RecorderNotes.VERSION)
        ? decision
        : decision.noted(RecorderNotes.VERSION, text);
  }

  /** Reads the outermost jar, war or folder of a URL such as {@code jar:nested:/a.jar/!b/!/}. */
  private static String releaseAt(String location) {
    String outermost =
        location
            .replaceFirst("^(jar:|war:|nested:|file:)+", "file:")
            .replaceFirst("(/!|!/|\\*/).*", "")
            .replaceFirst("(BOOT|WEB)-INF/(classes/?|lib/[^/]+)$", "");
    try {
      Path place = Path.of(URI.create(outermost.replace(" ", "%20")));
      if (Files.isDirectory(place)) {
        return releaseIn(place, "");
      }
      try (FileSystem jar = FileSystems.newFileSystem(place)) {
        return releaseIn(jar.getPath("/"), String.valueOf(place.getFileName()));
      }
    } catch (IOException | RuntimeException noFile) {
      return "";
    }
  }

  /** A shaded jar has the {@code pom.properties} of its libraries too. */
  private static String releaseIn(Path root, String fileName) throws IOException {
    Path maven = root.resolve("META-INF/maven");
    if (Files.isDirectory(maven)) {
      List<Path> poms;
      try (Stream<Path> all = Files.walk(maven, 3)) {
        poms = all.filter(file -> file.endsWith("pom.properties")).toList();
      }
      for (Path file : poms) {
        Properties pom = read(Files.newInputStream(file));
        String release = release(pom.getProperty("artifactId"), pom.getProperty("version"));
        if (!release.isEmpty()
            && (poms.size() == 1 || fileName.startsWith(release.replace(':', '-')))) {
          return release;
        }
      }
    }
    try (InputStream in = Files.newInputStream(root.resolve("META-INF/MANIFEST.MF"))) {
      Attributes main = new Manifest(in).getMainAttributes();
      return release(
          main.getValue("Implementation-Title"), main.getValue("Implementation-Version"));
    }
  }

  private static String release(@Nullable String artifact, @Nullable String version) {
    String both = artifact + ":" + version;
    return artifact != null && both.matches("[\\w.-]{1,100}:\\d[\\w.+-]{0,99}") ? both : "";
  }

  private static Properties read(@Nullable ClassLoader loader, String name) throws IOException {
    return read(loader == null ? null : loader.getResourceAsStream(name));
  }

  private static Properties read(@Nullable InputStream stream) throws IOException {
    var properties = new Properties();
    if (stream != null) {
      try (stream) {
        properties.load(stream);
      }
    }
    return properties;
  }
}
