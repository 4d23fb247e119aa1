package dev.solvi.bench.causes;

import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** A class of the loan desk, with the inputs from which its baseline is recorded. */
record Example(String name, SubjectName subject, Path inputs) {
  private static final Path DESK = Path.of("../examples/loan-desk").toAbsolutePath().normalize();
  private static final Pattern METHOD =
      Pattern.compile("(?m)^  (?!.*record )\\w.* (\\w+)\\(.*\\) \\{$");

  static final List<Example> ALL =
      List.of(
          new Example(
              "Underwriting",
              new SubjectName(SubjectName.Kind.TASK, "com.acme.loans.Underwriting"),
              DESK.resolve("data/applications.csv")),
          new Example(
              "Pricing",
              new SubjectName(SubjectName.Kind.METHOD, "com.acme.loans.Pricing#offer"),
              DESK.resolve("data/offers.jsonl")));

  String classFile() {
    return "com/acme/loans/" + name + ".class";
  }

  private String source() throws IOException {
    return Files.readString(DESK.resolve("src/main/java/com/acme/loans/" + name + ".java"));
  }

  List<String> methods() throws IOException {
    return METHOD.matcher(source()).results().map(method -> method.group(1)).toList();
  }

  /** Compiles it with a line that does nothing at the start of one method, if that is named. */
  Path compile(String method, Path folder) throws IOException {
    String edited =
        METHOD
            .matcher(source())
            .replaceAll(
                head ->
                    Matcher.quoteReplacement(
                        head.group()
                            + (head.group(1).equals(method)
                                ? "\nSystem.getProperty(\"a\");"
                                : "")));
    Path file = Files.writeString(Files.createDirectories(folder).resolve(name + ".java"), edited);
    Path classes = folder.resolve("classes");
    var arguments = new ArrayList<>(List.of("-g", "-proc:none", "-d", classes.toString()));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), file.toString()));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException(file + " does not compile");
    }
    return classes;
  }
}
