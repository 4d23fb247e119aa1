package dev.solvi.bench.causes;

import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The class of an example's subject.
 *
 * @param data a store of its decisions, whose name ends in {@code .db}, or inputs to record one
 *     from
 */
record MutatedClass(Path project, SubjectName subject, Path data, List<Path> libraries) {
  private static final Path DESK = Path.of("../examples/loan-desk").toAbsolutePath().normalize();
  private static final Pattern METHOD =
      Pattern.compile("(?m)^  (?!.*record )\\w.* (\\w+)\\(.*\\) \\{$");

  static final List<MutatedClass> OF_THE_DESK =
      List.of(
          new MutatedClass(
              DESK,
              new SubjectName(SubjectName.Kind.TASK, "com.acme.loans.Underwriting"),
              DESK.resolve("data/applications.csv"),
              List.of()),
          new MutatedClass(
              DESK,
              new SubjectName(SubjectName.Kind.METHOD, "com.acme.loans.Pricing#offer"),
              DESK.resolve("data/offers.jsonl"),
              List.of()));

  String name() {
    return subject.className().replaceFirst(".*\\.", "");
  }

  String classFile() {
    return subject.className().replace('.', '/') + ".class";
  }

  private Path source() {
    return project.resolve("src/main/java/" + subject.className().replace('.', '/') + ".java");
  }

  List<String> methods() throws IOException {
    return METHOD.matcher(Files.readString(source())).results().map(it -> it.group(1)).toList();
  }

  /**
   * Builds its package with a line that does nothing at the start of one method, if it is named.
   */
  Path compile(String method, Path folder) throws IOException {
    String edited =
        METHOD
            .matcher(Files.readString(source()))
            .replaceAll(
                head ->
                    Matcher.quoteReplacement(
                        head.group()
                            + (head.group(1).equals(method)
                                ? "\nSystem.getProperty(\"a\");"
                                : "")));
    Path file =
        Files.writeString(Files.createDirectories(folder).resolve(name() + ".java"), edited);
    Path classes = Files.createDirectories(folder.resolve("classes"));
    var classPath = new StringJoiner(File.pathSeparator).add(System.getProperty("java.class.path"));
    libraries.forEach(jar -> classPath.add(jar.toString()));
    var arguments = new ArrayList<>(List.of("-g", "-parameters", "-proc:none"));
    arguments.addAll(List.of("-d", classes.toString(), "-cp", classPath.toString()));
    for (Path each : filesIn(source().resolveSibling(""))) {
      arguments.add((each.equals(source()) ? file : each).toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException(file + " does not compile");
    }
    for (Path resource : filesIn(project.resolve("src/main/resources"))) {
      Files.copy(resource, classes.resolve(resource.getFileName()));
    }
    return classes;
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
