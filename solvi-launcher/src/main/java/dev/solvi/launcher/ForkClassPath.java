package dev.solvi.launcher;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins the project's test class path and the engine's so that neither breaks the other. There is
 * one solvi-core and one Jackson 2 on it, the project's own wherever the engine can work with them.
 */
final class ForkClassPath {
  private static final String CORE = "dev.solvi:solvi-core";
  private static final String ENGINE = "dev.solvi:solvi-engine";

  private static final String JACKSON = "com.fasterxml.jackson.";
  private static final String OLDEST_JACKSON = "2.13";
  private static final String ANNOTATIONS = JACKSON + "core:jackson-annotations";
  private static final String STREAMING = JACKSON + "core:jackson-core";
  private static final String DATABIND = JACKSON + "core:jackson-databind";

  /** Gets the jar of {@code group:artifact:version}, or says what it was needed for. */
  interface Jars {
    Path get(String coordinates, String purpose);
  }

  private final Map<String, Library> ours = new LinkedHashMap<>();
  private final List<Library> path;
  private final boolean hasOwnCore;
  private final Jars jars;
  private final Consumer<String> warnings;

  private ForkClassPath(
      List<Library> bundled, List<Library> project, Jars jars, Consumer<String> warnings) {
    bundled.forEach(library -> ours.put(library.key(), library));
    this.path = new ArrayList<>(project);
    this.hasOwnCore = project.stream().map(Library::key).anyMatch(CORE::equals);
    this.jars = jars;
    this.warnings = warnings;
  }

  /**
   * Returns the project's libraries, in their order, with what the engine needs of the bundled
   * ones, and each of the extras that the project lacks.
   *
   * @param frontEnd the build plugin's name, for messages
   */
  static List<Path> join(
      String frontEnd,
      List<Library> bundled,
      List<Library> project,
      List<OnDemandLibraries.Needed> extras,
      Jars jars,
      Consumer<String> warnings) {
    var joined = new ForkClassPath(bundled, project, jars, warnings);
    joined.addSolvi(frontEnd);
    joined.addJackson();
    extras.forEach(joined::addExtra);
    return joined.path.stream().map(Library::file).toList();
  }

  private void addSolvi(String frontEnd) {
    Library engine = ours(ENGINE);
    Library core = theirs(CORE);
    if (core == null) {
      use(ours(CORE));
    } else if (!core.line().equals(engine.line())) {
      throw new LaunchException(
          "the project has solvi-core %s, and %s %s works with solvi-core %s.x; give both the same version"
              .formatted(core.version(), frontEnd, engine.version(), engine.line()));
    }
    use(engine);
  }

  private void addJackson() {
    Library anchor = theirs(DATABIND) != null ? theirs(DATABIND) : theirs(STREAMING);
    if (anchor != null && anchor.isOlderThan(OLDEST_JACKSON)) {
      replaceJackson(anchor);
      anchor = null;
    }
    boolean hasMapper = theirs(DATABIND) != null;
    Library family = anchor != null ? anchor : ours(DATABIND);
    for (Library needed : ours.values()) {
      Library present = theirs(needed.key());
      if (needed.key().equals(ANNOTATIONS)) {
        // From 2.20, jackson-annotations has no patch number.
        // A newer one works with an older databind, and with Jackson 3.
        if (present == null || (!hasMapper && present.isOlderThan(family.line()))) {
          use(at(needed, family.isOlderThan("2.20") ? family.release() : family.line()));
        }
      } else if (needed.group().startsWith(JACKSON) && present == null) {
        use(at(needed, family.release()));
      } else if (needed.group().startsWith(JACKSON) && present != null && cameWithCore(present)) {
        align(present, family);
      }
    }
  }

  private void addExtra(OnDemandLibraries.Needed extra) {
    String[] parts = extra.coordinates().split(":", -1);
    String key = parts[0] + ":" + parts[1];
    if (theirs(key) == null) {
      String version =
          key.startsWith(JACKSON) ? requireNonNull(theirs(DATABIND)).release() : parts[2];
      use(new Library(parts[0], parts[1], version, jars.get(key + ":" + version, extra.purpose())));
    }
  }

  /** Whether the build took the library from solvi-core's POM, as far as its version tells. */
  private boolean cameWithCore(Library library) {
    return hasOwnCore && library.version().equals(ours(library.key()).version());
  }

  private void align(Library module, Library family) {
    if (!module.line().equals(family.line())) {
      warnings.accept(
          "solvi-core brings %s %s to the project's Jackson %s. The cases run on %s; import jackson-bom so that production does too."
              .formatted(module.artifact(), module.version(), family.version(), family.release()));
      use(at(module, family.release()));
    }
  }

  private void replaceJackson(Library old) {
    String version = ours(DATABIND).release();
    warnings.accept(
        "The project's Jackson %s is older than %s, so the cases run on Jackson %s, and may bind differently from production."
            .formatted(old.version(), OLDEST_JACKSON, version));
    for (Library library : List.copyOf(path)) {
      if (ours.containsKey(library.key()) && library.group().startsWith(JACKSON)) {
        use(ours(library.key()));
      } else if (library.group().startsWith(JACKSON)) {
        try {
          use(at(library, version));
        } catch (LaunchException discontinued) {
          warnings.accept(
              library.key()
                  + " stays at "
                  + library.version()
                  + ", as "
                  + version
                  + " is not to be had.");
        }
      }
    }
  }

  private Library at(Library library, String version) {
    if (library.version().equals(version)) {
      return library;
    }
    Path jar = jars.get(library.key() + ":" + version, "to go with the project's own Jackson");
    return new Library(library.group(), library.artifact(), version, jar);
  }

  private void use(Library library) {
    Library present = theirs(library.key());
    if (present == null) {
      path.add(library);
    } else {
      path.set(path.indexOf(present), library);
    }
  }

  private Library ours(String key) {
    return requireNonNull(ours.get(key), key);
  }

  private @Nullable Library theirs(String key) {
    return path.stream().filter(library -> library.key().equals(key)).findFirst().orElse(null);
  }
}
