package dev.solvi.engine.internal.corpus;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.source.json.JsonSplicer;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes today's answers and counts into one corpus: the whole of that, or nothing. */
public final class CorpusPinner {
  private final ModuleLayout layout;
  private final SubjectLoader subjects;
  private final CorpusChecker corpora;
  private final Request.Pin request;
  private final Path file;
  private final List<String> warnings = new ArrayList<>();
  private int imported;
  private int duplicates;

  public CorpusPinner(ModuleLayout layout, SubjectLoader subjects, Request.Pin request, Path file) {
    this.layout = layout;
    this.subjects = subjects;
    this.corpora = new CorpusChecker(layout, subjects, request.subject());
    this.request = request;
    this.file = file;
  }

  /** Pins the corpus, with the imported rows at its end. With an import, it need not exist yet. */
  public PinResult pin(CrashGuard crashGuard, Path scratch) throws IOException {
    SourceSpec source = request.source();
    CorpusImportSource rows =
        source == null
            ? null
            : new CorpusImportSource(layout, source, new ValueDisclosure(request.showValues()));
    Path answered = scratch.resolve("answered.json");
    Path asRead = scratch.resolve("read.json");
    Files.deleteIfExists(asRead);
    if (Files.isReadable(file)) {
      Files.copy(file, asRead);
    }
    try {
      CorpusFile corpus =
          CorpusChecker.open(
              rows == null || Files.exists(file) ? file : blank(scratch), crashGuard);
      CorpusResult found = pinRows(corpus, rows, crashGuard, answered);
      crashGuard.enter(CrashGuard.IDLE);
      boolean changed = false;
      if (found.isPinnable()) {
        Path pinned = pinCeilings(answered, found, scratch.resolve("pinned.json"));
        if (rows != null
            && !request.fields().isEmpty()
            && !request.fields().equals(corpus.header().fields())) {
          pinned = pinFields(pinned, request.fields(), scratch.resolve("listed.json"));
        }
        requireUnchanged(asRead);
        changed = putInPlace(pinned);
      }
      return new PinResult(
          found.of(file), imported, duplicates, request.force(), changed, warnings);
    } catch (CaseFileException e) {
      return new PinResult(CorpusChecker.unusable(file, e), 0, 0, false, false, List.of());
    }
  }

  private Path blank(Path scratch) throws CaseFileException, IOException {
    SubjectName subject = request.subject();
    if (subject == null) {
      throw new CaseFileException(
          1,
          "a new corpus needs its subject: solvi.method=com.acme.Class#method or solvi.task=com.acme.Catalog");
    }
    ObjectNode header =
        Json.object().put("version", 1).put(subject.kind().key(), subject.reference());
    Optional.ofNullable(request.target().instance())
        .ifPresent(name -> header.put("instance", name));
    Optional.ofNullable(request.target().mapper()).ifPresent(name -> header.put("mapper", name));
    Optional.ofNullable(request.target().name()).ifPresent(name -> header.put("name", name));
    if (!request.fields().isEmpty()) {
      header.set("fields", Json.array(request.fields()));
    }
    header.putArray(CorpusHeader.PERTURBATIONS);
    return Files.writeString(
        scratch.resolve("blank.json"), JsonLayout.rows(header, "rows", List.of()));
  }

  private CorpusResult pinRows(
      CorpusFile corpus, @Nullable CorpusImportSource rows, CrashGuard crashGuard, Path to)
      throws CaseFileException, IOException {
    SubjectSpec spec = corpora.specOf(corpus);
    CorpusPass pass = corpora.pass(corpus, spec, crashGuard);
    String path = layout.onConsole(file);
    try (var rewriter = new JsonSplicer(corpus.file(), to)) {
      corpus.forEachRow(
          entry -> {
            Example row = CorpusRows.read(entry, corpus.header());
            CorpusRowOrigin origin = CorpusRowOrigin.inCorpus(path, entry);
            if (!pass.admits(origin, row)) {
              return;
            }
            ObjectNode answers = pass.examine(origin, row, true);
            if (answers != null) {
              rewriter.set(entry, Map.of(CorpusRows.ANSWERS, answers));
            }
          });
      if (rows != null) {
        crashGuard.enter(CrashGuard.IDLE);
        append(rows, corpus, spec, pass, rewriter, crashGuard);
      }
    }
    return pass.result(true);
  }

  private void append(
      CorpusImportSource rows,
      CorpusFile corpus,
      SubjectSpec spec,
      CorpusPass pass,
      JsonSplicer rewriter,
      CrashGuard crashGuard)
      throws CaseFileException, IOException {
    CorpusHeader header = corpus.header();
    var filter =
        new CorpusFieldFilter(
            request.fields().isEmpty() ? header.fields() : request.fields(), header, pass.schema());
    BiConsumer<String, Query> add =
        (place, input) -> {
          Example row = CorpusRows.unpinned(filter.apply(input), header);
          if (input.clock() != null && pass.needsATime(row)) {
            row = row.with(row.query().at(input.clock()));
          }
          var origin = new CorpusRowOrigin(rows.name() + ", " + place, !request.isConfidential());
          if (filter.guessedAt(input, row.query())
              && pass.differsFrom(row, row.query().withState(input.state()))) {
            pass.reject(
                origin,
                "its answers depend on a key that is named like no input, as under a mapper or deserializer of your own; list the fields to keep in solvi.fields",
                "");
            return;
          }
          if (!pass.isNew(row)) {
            duplicates++;
            return;
          }
          ObjectNode answers = pass.examine(origin, row, true);
          if (answers != null) {
            String comma = corpus.rows() + imported++ == 0 ? "" : ",";
            try {
              rewriter.insert(
                  corpus.endOfRows(),
                  comma + "\n    " + CorpusRows.written(row.query(), header, answers));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    String system = requireNonNullElse(header.common().name(), subjects.nameOf(spec));
    warnings.addAll(
        rows.forEach(
            system,
            pass.schema(),
            filter::keeps,
            add.andThen((place, input) -> crashGuard.enter(CrashGuard.IDLE))));
    filter.requireEveryFieldFound(rows.name());
    warnings.addAll(filter.notices());
  }

  private Path pinCeilings(Path from, CorpusResult found, Path to)
      throws CaseFileException, IOException {
    List<JsonMembers> entries = CorpusFile.scan(from).perturbations();
    try (var rewriter = new JsonSplicer(from, to)) {
      for (int i = 0; i < entries.size(); i++) {
        CorpusResult.Perturbed counts = found.perturbations().get(i);
        JsonMembers entry = entries.get(i);
        boolean held = counts.counts().noneMatch(CorpusResult.Count::isExceeded);
        var members =
            new LinkedHashMap<>(
                counts.moved().next(held, request.force()).members(entry, Ceiling.Keys.MOVED));
        if (counts.critical() != null) {
          members.putAll(
              counts.critical().next(held, request.force()).members(entry, Ceiling.Keys.CRITICAL));
        }
        rewriter.set(entry, members);
      }
    }
    // A list of rows may have outgrown what can be read back.
    return CorpusFile.scan(to).file();
  }

  /** So that the next import is as narrow as this one. */
  private static Path pinFields(Path from, List<String> fields, Path to)
      throws CaseFileException, IOException {
    JsonMembers.Span span = CorpusFile.scan(from).fields();
    String list = JsonWriter.spaced(Json.array(fields));
    try (var rewriter = new JsonSplicer(from, to)) {
      rewriter.replace(span, span.start() < span.end() ? list : "\"fields\": " + list + ",\n  ");
    }
    return to;
  }

  private void requireUnchanged(Path asRead) throws CaseFileException, IOException {
    boolean exists = Files.exists(file);
    if (exists != Files.exists(asRead) || (exists && Files.mismatch(file, asRead) >= 0)) {
      throw new CaseFileException(1, "the file has changed while it was being pinned; pin again");
    }
  }

  /** Returns whether that changed anything. A reader sees the old corpus or the new one. */
  private boolean putInPlace(Path pinned) throws IOException {
    if (Files.exists(file) && Files.mismatch(file, pinned) < 0) {
      return false;
    }
    try (var staged = new StagedFile(file)) {
      Files.move(pinned, staged.path());
      staged.replace();
    }
    return true;
  }
}
