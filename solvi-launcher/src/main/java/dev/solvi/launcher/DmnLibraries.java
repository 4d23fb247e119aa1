package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.solvi.engine.internal.files.CaseFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Says what a module needs for its DMN models: nothing, solvi-dmn, or that and an engine. */
final class DmnLibraries {
  private static final Set<String> ENGINES =
      Set.of("kie-dmn-core", "camunda-engine-dmn", "operaton-engine-dmn", "cibseven-engine-dmn");
  private static final Pattern NAMES_A_MODEL = Pattern.compile("(?i)\\.dmn([\"<,;\\s]|$)");
  private static final int HEAD = 16 << 10;

  private DmnLibraries() {}

  /** Takes whether an option names a model. */
  static List<OnDemandLibraries.Needed> neededBy(BuildModule module, boolean named)
      throws IOException {
    var needed = new ArrayList<OnDemandLibraries.Needed>();
    if (named || hasAModel(module) || casesNameAModel(module)) {
      needed.addAll(OnDemandLibraries.listed("DMN", "for DMN models"));
      if (module.libraries().stream().map(Library::artifact).noneMatch(ENGINES::contains)) {
        needed.addAll(OnDemandLibraries.listed("KIE", "as the project has no DMN engine"));
        if (module.libraries().stream().map(Library::group).noneMatch("org.slf4j"::equals)) {
          needed.addAll(OnDemandLibraries.listed("KIE_LOG", "to keep KIE quiet"));
        }
      }
    }
    return needed;
  }

  private static boolean hasAModel(BuildModule module) throws IOException {
    var places = new ArrayList<>(module.layout().classes());
    if (places.stream().noneMatch(Files::isDirectory)) {
      places.addAll(module.layout().roots());
    }
    places.addAll(module.siblings().modules());
    for (Path place : places) {
      if (Files.isDirectory(place)) {
        try (Stream<Path> files = Files.walk(place)) {
          if (files.anyMatch(file -> isAModel(file.toString()))) {
            return true;
          }
        }
      } else if (place.toString().endsWith(".jar") && Files.exists(place)) {
        try (var jar = new ZipFile(place.toFile())) {
          if (jar.stream().anyMatch(entry -> isAModel(entry.getName()))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isAModel(String file) {
    String name = file.toLowerCase(Locale.ROOT);
    return name.endsWith(".dmn") || name.endsWith(".dmn11.xml");
  }

  /** The model may be in a library. */
  private static boolean casesNameAModel(BuildModule module) throws IOException {
    List<Path> folders =
        Stream.of(module.layout().base().resolve("src/test")).filter(Files::isDirectory).toList();
    for (Path file : CaseFiles.find(folders)) {
      try (InputStream in = Files.newInputStream(file)) {
        if (NAMES_A_MODEL.matcher(new String(in.readNBytes(HEAD), ISO_8859_1)).find()) {
          return true;
        }
      } catch (IOException reportedWhenItIsRun) {
        // A file that cannot be read names nothing.
      }
    }
    return false;
  }
}
