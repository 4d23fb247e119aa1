package dev.solvi.engine.internal.worker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.agent.ProjectTime;
import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A run of cases in the caller's JVM, with what it has to assume as no build tool says it. */
public record LocalRun(GoalContext context, Request.Test test, boolean allowLive) {
  /** For one varied input. */
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** Returns this run, in which recorded and generated inputs may or may not be live. */
  public LocalRun allowingLive(boolean allowed) {
    return new LocalRun(context, test, allowed);
  }

  /** Returns the same run, for a module whose logic ends where the user says. */
  public LocalRun within(ModuleBoundary boundary) {
    return new LocalRun(
        GoalContext.local(
            context.layout().within(boundary), context.loader(), context.commands(), TIMEOUT),
        test,
        allowLive);
  }

  /** Returns the loader of the caller's classes. */
  public static ClassLoader loader() {
    return requireNonNullElse(
        Thread.currentThread().getContextClassLoader(), LocalRun.class.getClassLoader());
  }

  /** Returns the folders on a loader's class path, and on the module path. */
  public static List<Path> classFolders(ClassLoader loader) throws IOException {
    var folders = new LinkedHashSet<Path>();
    for (URL url : Collections.list(loader.getResources(""))) {
      if (url.getProtocol().equals("file")) {
        folders.add(Path.of(URI.create(url.toString())));
      }
    }
    // A named module's folder is no resource of any loader.
    Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("jdk.module.path", ""))
        .map(entry -> Path.of(entry).toAbsolutePath())
        .filter(entry -> Files.exists(entry.resolve("module-info.class")))
        .forEach(folders::add);
    return List.copyOf(folders);
  }

  /** Returns the run for a module whose roots are those of Maven and any {@code src/x/y}. */
  public static LocalRun of(
      Path base, ClassLoader loader, List<Path> classes, Commands commands, Request.Test test) {
    var roots = new LinkedHashSet<>(classes);
    roots.add(base.resolve("src/main/java"));
    roots.add(base.resolve("src/test/java"));
    for (Path file : Stream.concat(test.files().stream(), test.corpora().stream()).toList()) {
      for (int i = 0; i + 3 < file.getNameCount(); i++) {
        if (file.getName(i).toString().equals("src")) {
          roots.add(requireNonNull(file.getRoot()).resolve(file.subpath(0, i + 3)));
        }
      }
    }
    var layout =
        new ModuleLayout("", base, base, List.copyOf(roots), classes, base.resolve("target"));
    // At once, as tests that run before the cases would use the classes as they are.
    ClassLoader timed = ProjectTime.loaderFor(loader, classes);
    return new LocalRun(GoalContext.local(layout, timed, commands, TIMEOUT), test, false);
  }
}
