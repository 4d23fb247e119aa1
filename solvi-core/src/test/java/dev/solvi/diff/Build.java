package dev.solvi.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** One build of a catalog {@code Desk}, compiled from source, so that tests can edit real code. */
record Build(String members, String otherClasses) {

  static Build of(String members) {
    return new Build(members, "");
  }

  Build edit(String from, String to) {
    assertThat(members + otherClasses).containsOnlyOnce(from);
    return new Build(members.replace(from, to), otherClasses.replace(from, to));
  }

  Build plus(String member) {
    return new Build(members + member, otherClasses);
  }

  /** Compiles into a new folder under the given one, and asks all questions. */
  Response ask(Path temp, Object state) {
    try {
      Path classes = Files.createTempDirectory(temp, "build");
      Path source =
          Files.writeString(
              classes.resolve("Desk.java"),
              "package com.acme; import dev.solvi.*; import java.math.*; import java.util.*;\n"
                  + "@Catalog public class Desk {\n"
                  + members
                  + "}\n"
                  + otherClasses);
      String[] arguments = {
        "-parameters",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes.toString(),
        source.toString()
      };
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
      try (var loader =
          new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
        return DecisionSystem.of(loader.loadClass("com.acme.Desk").getConstructor().newInstance())
            .ask(state);
      }
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
