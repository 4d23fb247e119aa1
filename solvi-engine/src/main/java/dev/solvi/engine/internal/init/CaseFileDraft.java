package dev.solvi.engine.internal.init;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.ReadsFromCollaborators;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectProvider;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.text.StagedFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A first case file.
 *
 * <p>Its answers are placeholders, so it fails until somebody has said what is right. The method is
 * not called to find them: with made-up inputs, it might charge a card.
 *
 * @param instructions how to write the method that the file names as {@code instance}, or empty
 */
public record CaseFileDraft(Path file, String text, String instructions) {

  /** Drafts the file that belongs beside the subject under the resource folder. */
  public static CaseFileDraft draft(
      SubjectName subject,
      SubjectLoader subjects,
      ProjectSubclasses subclasses,
      Path resources,
      Path schema) {
    List<SubjectProvider.EntryPoint> entries =
        subjects.entryPoints(new SubjectSpec(subject, null, null));
    if (!subjects.namesAClass(subject)) {
      Path file =
          resources.resolve(
              subject
                  .reference()
                  .replaceFirst("^/", "")
                  .replaceFirst("(\\.[^./]*)?$", ".cases.json"));
      ObjectNode root = header(subject, requireNonNull(file.getParent()), schema);
      root.putArray("cases")
          .add(
              firstCase(
                  entries.get(0).schema(), "first case", List.of(), new SampleValues(subclasses)));
      return new CaseFileDraft(file, JsonLayout.tree(root), "");
    }
    Class<?> type = subjects.classOf(subject);
    String member =
        subject
            .reference()
            .replaceFirst("^[^#]*", "")
            .replaceFirst("\\(.*", "")
            .replace('#', '.')
            .strip();
    Path folder = resources.resolve(type.getPackageName().replace('.', '/'));
    boolean dependent = entries.stream().anyMatch(SubjectProvider.EntryPoint::needsInstance);
    List<WatchedMethod> reads =
        dependent || hasInjectedFields(type) ? readsOf(subject, subjects) : List.of();
    boolean needsInstance = dependent && reads == null;

    var fixture = new InitFactoryDraft(type);

    ObjectNode root = header(subject, folder, schema);
    if (needsInstance) {
      root.put("instance", fixture.reference());
    }
    ArrayNode cases = root.putArray("cases");
    entries.forEach(
        entry ->
            cases.add(
                firstCase(
                    entry.schema(),
                    entries.size() == 1 ? "first case" : entry.label(),
                    requireNonNullElse(reads, List.of()),
                    new SampleValues(subclasses))));
    return new CaseFileDraft(
        folder.resolve(type.getSimpleName() + member + ".cases.json"),
        JsonLayout.tree(root),
        needsInstance ? fixture.instructions() : "");
  }

  private static ObjectNode header(SubjectName subject, Path folder, Path schema) {
    ObjectNode root = Json.object();
    root.put("$schema", folder.relativize(schema).toString().replace(File.separatorChar, '/'));
    return root.put("version", 1).put(subject.kind().key(), subject.reference());
  }

  private static boolean hasInjectedFields(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .flatMap(field -> Stream.of(field.getAnnotations()))
        .anyMatch(
            mark -> mark.annotationType().getSimpleName().matches("Autowired|Inject|Resource"));
  }

  /** Returns the calls that a case has to answer; null if solvi cannot build the receiver. */
  private static @Nullable List<WatchedMethod> readsOf(
      SubjectName subject, SubjectLoader subjects) {
    try {
      return subjects
          .load(new SubjectSpec(subject, null, null))
          .capability(ReadsFromCollaborators.class)
          .map(code -> code.reads(Query.of(Json.object(), null)))
          .orElse(List.of());
    } catch (SubjectException e) {
      return null;
    }
  }

  private static JsonNode firstCase(
      SubjectSchema schema, String name, List<WatchedMethod> reads, SampleValues samples) {
    ObjectNode first = Json.object().put("name", name);
    if (schema.readsClock()) {
      first.put("clock", SampleValues.TIME);
    }
    JavaType whole = schema.typeOf(Json.object()).type();
    first.set(
        "state",
        whole.isAbstract()
            ? samples.of(whole)
            : samples.of(schema.inputs()).remove(BeanProperties.laterAlternatives(whole)));
    var given = new LinkedHashMap<>(schema.externalFacts());
    reads.forEach(read -> given.put(read.name(), read.result()));
    if (!given.isEmpty()) {
      first.set("given", samples.of(given));
    }
    ObjectNode expected = first.putObject("expected");
    schema.questions().keySet().forEach(question -> expected.put(question, Example.PLACEHOLDER));
    return first;
  }

  /**
   * Writes the file, whole or not at all.
   *
   * @throws FileAlreadyExistsException rather than overwrite one
   */
  public void write() throws IOException {
    try (var staged = new StagedFile(file)) {
      Files.writeString(staged.path(), text);
      staged.create();
    }
  }
}
