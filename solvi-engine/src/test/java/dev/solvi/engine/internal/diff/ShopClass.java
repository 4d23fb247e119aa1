package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Catalog;
import jakarta.persistence.Entity;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.hibernate.SessionFactory;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;

/** One version of a user's class in the package {@code shop}. */
record ShopClass(String name, String text) {
  /** A catalog with a helper, a hard check and two questions. */
  static final ShopClass LOANS =
      new ShopClass(
          "Loans",
          """
          @Catalog(name = "loans") public class Loans {
            public enum Outcome { APPROVE, REFER, DECLINE }
            @Fact int points(int score) { return score / 10; }
            @Check(hard = true, then = @Then(question = "outcome", answer = "decline"))
            boolean adult(int age) { return age >= 18; }
            @Rule Outcome outcome(int points) { return points >= 60 ? Outcome.APPROVE : Outcome.REFER; }
            @Rule BigDecimal limit(int score) { return BigDecimal.valueOf(score * 5L); }
          }
          """);

  /** An existing class, which knows nothing of solvi. */
  static final ShopClass POST =
      new ShopClass(
          "Post",
          """
          public class Post {
            public enum Lane { LETTER, PARCEL }
            public record Quote(Lane lane, BigDecimal price) {}
            static final BigDecimal STAMP = new BigDecimal("1.50");
            public Quote quote(int grams, String zone) { return new Quote(lane(grams), price(units(grams), zone)); }
            Lane lane(int grams) { return grams > 500 ? Lane.PARCEL : Lane.LETTER; }
            int units(int grams) { return grams / 100; }
            BigDecimal price(int units, String zone) { return STAMP.multiply(BigDecimal.valueOf(units + extra(zone))); }
            int extra(String zone) { return zone.equals("abroad") ? 2 : 0; }
          }
          """);

  private static final String HEAD =
      "package shop; import dev.solvi.*; import java.math.*; import java.time.*; import java.util.*; ";
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, UTF_8);
  private static final Map<ShopClass, Map<String, ByteArrayOutputStream>> COMPILED =
      new HashMap<>();

  /** Returns the version in which a text that stands in it once is replaced. */
  ShopClass with(String from, String to) {
    assertThat(text).containsOnlyOnce(from);
    return new ShopClass(name, text.replace(from, to));
  }

  /** Returns the version with one more member. */
  ShopClass plus(String member) {
    return new ShopClass(name, text.substring(0, text.lastIndexOf('}')) + member + "\n}\n");
  }

  void compileInto(Path classes) throws IOException {
    for (var type : COMPILED.computeIfAbsent(this, ShopClass::compile).entrySet()) {
      Path file = classes.resolve(type.getKey().replace('.', '/') + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, type.getValue().toByteArray());
    }
  }

  private Map<String, ByteArrayOutputStream> compile() {
    var classes = new HashMap<String, ByteArrayOutputStream>();
    var inMemory =
        new ForwardingJavaFileManager<JavaFileManager>(FILES) {
          @Override
          public JavaFileObject getJavaFileForOutput(
              Location location, String type, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:///" + type), kind) {
              @Override
              public OutputStream openOutputStream() {
                return classes.computeIfAbsent(type, unused -> new ByteArrayOutputStream());
              }
            };
          }
        };
    var source =
        new SimpleJavaFileObject(
            URI.create("memory:///" + name + ".java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public String getCharContent(boolean ignoreEncodingErrors) {
            return HEAD + text;
          }
        };
    String classPath =
        Stream.of(
                Catalog.class,
                JsonValue.class,
                JsonNode.class,
                JsonParser.class,
                Entity.class,
                SessionFactory.class,
                Mono.class,
                Publisher.class)
            .map(type -> URI.create(type.getProtectionDomain().getCodeSource().getLocation() + ""))
            .map(location -> Path.of(location).toString())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> options = List.of("-g", "-proc:none", "-cp", classPath);
    var errors = new StringWriter();
    boolean compiles = JAVAC.getTask(errors, inMemory, null, options, null, List.of(source)).call();
    assertThat(compiles).as(errors::toString).isTrue();
    return classes;
  }
}
