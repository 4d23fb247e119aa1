package dev.solvi.engine.internal.starter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.Sketch;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.engine.internal.vary.Samples;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.text.Staged;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A first case file.
 *
 * <p>Its answers are placeholders, so it fails until somebody has said what is right. The method is
 * not called to find them: with made-up inputs, it might charge a card.
 *
 * @param instructions how to write the method that the file names as {@code instance}, or empty
 */
public record Starter(Path file, String text, String instructions) {

  /** Drafts the file that belongs beside the subject under the resource folder. */
  public static Starter draft(SubjectName subject, Subjects subjects, Path resources, Path schema) {
    Class<?> type = subjects.classOf(subject);
    List<Sketch> sketches = subjects.sketch(subject);
    String member =
        subject
            .reference()
            .replaceFirst("^[^#]*", "")
            .replaceFirst("\\(.*", "")
            .replace('#', '.')
            .strip();
    Path folder = resources.resolve(type.getPackageName().replace('.', '/'));
    boolean needsInstance = sketches.stream().anyMatch(Sketch::needsInstance);

    var fixture = new Fixture(type);

    ObjectNode root = Json.object();
    root.put("$schema", folder.relativize(schema).toString().replace(File.separatorChar, '/'));
    root.put("version", 1).put(subject.kind().key(), subject.reference());
    if (needsInstance) {
      root.put("instance", fixture.reference());
    }
    ArrayNode cases = root.putArray("cases");
    sketches.forEach(
        sketch ->
            cases.add(firstCase(sketch, sketches.size() == 1 ? "first case" : sketch.label())));
    return new Starter(
        folder.resolve(type.getSimpleName() + member + ".cases.json"),
        JsonLayout.tree(root),
        needsInstance ? fixture.instructions() : "");
  }

  private static JsonNode firstCase(Sketch sketch, String name) {
    ObjectNode first = Json.object().put("name", name);
    if (sketch.readsClock()) {
      first.put("clock", Samples.TIME);
    }
    first.set("state", new Samples().of(sketch.inputs()));
    if (!sketch.externalFacts().isEmpty()) {
      first.set("given", new Samples().of(sketch.externalFacts()));
    }
    ObjectNode expected = first.putObject("expected");
    sketch.questions().keySet().forEach(question -> expected.put(question, Case.PLACEHOLDER));
    return first;
  }

  /**
   * Writes the file, whole or not at all.
   *
   * @throws FileAlreadyExistsException rather than overwrite one
   */
  public void write() throws IOException {
    try (var staged = new Staged(file)) {
      Files.writeString(staged.path(), text);
      staged.create();
    }
  }
}
