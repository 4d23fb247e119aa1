package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.SolviProperties;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The {@code application*} files of the module and those beside it, under all profiles at once. */
record ConfigurationFiles(MainResources resources) {
  private static final Pattern NAME = Pattern.compile("application(?:-(.+))?\\.(ya?ml|properties)");

  List<String> recordedMethods() {
    return valuesOf("solvi.record").map(String::strip).distinct().toList();
  }

  List<String> profiles() {
    Stream<String> ofFiles =
        files().stream()
            .map(file -> NAME.matcher(String.valueOf(file.getFilename())))
            .filter(Matcher::matches)
            .flatMap(name -> Stream.ofNullable(name.group(1)));
    return Stream.concat(ofFiles, valuesOf("spring.config.activate.on-profile"))
        .filter(profile -> profile.matches("[\\w.-]+"))
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<String> valuesOf(String property) {
    return files().stream()
        .flatMap(file -> documentsOf(file).stream())
        .flatMap(
            document -> {
              var alone = new AbstractEnvironment() {};
              alone.getPropertySources().addFirst(document);
              return SolviProperties.list(alone, property).stream();
            });
  }

  private List<Resource> files() {
    var found = new ArrayList<Resource>();
    var finder = new PathMatchingResourcePatternResolver(resources);
    try {
      for (URL root : Collections.list(resources.getResources(""))) {
        if (root.getProtocol().equals("file")) {
          Collections.addAll(found, finder.getResources(root + "application*.*"));
          Collections.addAll(found, finder.getResources(root + "config/application*.*"));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    found.removeIf(file -> !NAME.matcher(String.valueOf(file.getFilename())).matches());
    return found;
  }

  /** A broken file declares nothing here, and fails whichever receiver needs it. */
  private static List<PropertySource<?>> documentsOf(Resource file) {
    String name = String.valueOf(file.getFilename());
    PropertySourceLoader loader =
        name.endsWith(".properties")
            ? new PropertiesPropertySourceLoader()
            : new YamlPropertySourceLoader();
    try {
      return loader.load(name, file);
    } catch (IOException | RuntimeException broken) {
      return List.of();
    }
  }
}
