package dev.solvi.spring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.solvi.Response;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.function.ThrowingConsumer;

/** A module with an application, which a test starts as production and then builds. */
record ServiceModule(Path folder, Class<?> application) {
  private static final String EDITED = "edited";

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

  /** Replaces a number in the application's class files, for the builds from now on. */
  void edit(int from, int to) throws IOException {
    replace(constant(out -> out.writeInt(from)), constant(out -> out.writeInt(to)));
  }

  /** Does the same for a whole text, or for a part that keeps its length. */
  void edit(String from, String to) throws IOException {
    if (from.length() == to.length()) {
      replace(from, to);
    } else {
      replace(constant(out -> out.writeUTF(from)), constant(out -> out.writeUTF(to)));
    }
  }

  private static String constant(ThrowingConsumer<DataOutputStream> writer) {
    var bytes = new ByteArrayOutputStream();
    writer.accept(new DataOutputStream(bytes));
    return bytes.toString(ISO_8859_1);
  }

  private void replace(String from, String to) throws IOException {
    Path own = folder.resolve("classes").resolve(application.getPackageName().replace('.', '/'));
    if (!Files.exists(own)) {
      FileSystemUtils.copyRecursively(
          Path.of(URI.create(application.getResource("").toString())),
          Files.createDirectories(own));
    }
    try (Stream<Path> files = Files.list(own)) {
      for (Path file : files.toList()) {
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace(from, to), ISO_8859_1);
      }
    }
    Files.writeString(folder.resolve(EDITED), "");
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
    return new URLClassLoader(
        urls,
        Files.exists(folder.resolve(EDITED))
            ? withoutTheApplication()
            : application.getClassLoader());
  }

  private ClassLoader withoutTheApplication() {
    String hidden = application.getPackageName();
    return new ClassLoader(application.getClassLoader()) {
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith(hidden)) {
          throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolve);
      }

      @Override
      public URL getResource(String name) {
        return isHidden(name) ? null : super.getResource(name);
      }

      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        return isHidden(name) ? Collections.emptyEnumeration() : super.getResources(name);
      }

      private boolean isHidden(String file) {
        return file.replace('/', '.').startsWith(hidden);
      }
    };
  }
}
