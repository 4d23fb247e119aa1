package dev.solvi.spring;

import dev.solvi.Response;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;

/** A module with an application, which a test starts as production and then builds. */
record ServiceModule(Path folder, Class<?> application) {
  Path store() {
    return folder.resolve("prod.db");
  }

  /** Writes a file of the module's main resources. */
  void write(String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("classes")).resolve(name), text);
  }

  void writeForTheTests(String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("test-classes")).resolve(name), text);
  }

  /** The properties are those of production's command line. */
  ConfigurableApplicationContext start(String... properties) throws IOException {
    var service = new SpringApplication(new DefaultResourceLoader(loader("classes")), application);
    service.setWebApplicationType(WebApplicationType.NONE);
    service.setRegisterShutdownHook(false);
    return service.run(
        Stream.concat(
                Stream.of(
                    "spring.main.banner-mode=off",
                    "logging.level.root=off",
                    "logging.level.dev.solvi=warn"),
                Stream.of(properties))
            .map(property -> "--" + property)
            .toArray(String[]::new));
  }

  List<Response> recorded() {
    try (DecisionStore store = DecisionStore.openReadOnly(store().toString());
        Stream<Response> decisions = store.read(DecisionFilter.all())) {
      return decisions.toList();
    }
  }

  URLClassLoader loader(String... folders) throws IOException {
    var urls = new URL[folders.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Files.createDirectories(folder.resolve(folders[i])).toUri().toURL();
    }
    return new URLClassLoader(urls, application.getClassLoader());
  }
}
