package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes {@code test.json}, a case to a line. The totals come last, as only then are they known.
 */
public final class JsonReport implements ResultSink {
  public static final String NAME = "test.json";

  private static final int VERSION = 1;

  private final ModuleLayout layout;
  private final String name;
  private final StreamedFile draft;
  private final StringBuilder out;
  private final CaseTally counts = new CaseTally();
  private String path = "";
  private boolean firstFile = true;
  private boolean firstCase;
  private int brokenFiles;
  private int filteredOut;
  private int skipped;

  public JsonReport(ModuleLayout layout, Path scratch) throws IOException {
    this(layout, scratch, "test");
  }

  /** Writes the same under another goal's name. */
  public JsonReport(ModuleLayout layout, Path scratch, String goal) throws IOException {
    this.name = goal + ".json";
    this.layout = layout;
    this.draft = new StreamedFile(scratch.resolve(name));
    this.out = draft.text();
    out.append("{\"version\":" + VERSION + ",\"files\":[");
  }

  @Override
  public void start(Path file) {
    path = layout.inModule(file);
    JsonWriter.quote(out.append(firstFile ? "\n" : ",\n").append("{\"path\":"), path)
        .append(",\"cases\":[");
    firstFile = false;
    firstCase = true;
  }

  @Override
  public void add(CaseResult result) throws IOException {
    counts.add(result.kind());
    JsonWriter.quote(out.append(firstCase ? "\n" : ",\n").append(" {\"name\":"), result.name());
    firstCase = false;
    out.append(",\"line\":").append(result.line()).append(",\"ok\":").append(result.ok());
    JsonWriter.texts(out.append(",\"problems\":"), result.problems());
    JsonWriter.texts(out.append(",\"notes\":"), result.notes()).append(",\"answers\":{");
    String separator = "";
    for (CaseResult.Reported answer : result.answers()) {
      JsonWriter.quote(out.append(separator), answer.question());
      out.append(":[").append(answer.json()).append(",\"").append(answer.status()).append("\"]");
      separator = ",";
    }
    out.append("}}");
    draft.spill();
  }

  @Override
  public void end(FileResult result) {
    String error = result.error(path);
    brokenFiles += error == null ? 0 : 1;
    filteredOut += result.filteredOut();
    JsonWriter.append(out.append("],\"error\":"), PlainJson.tree(error), false);
    skipped += result.skipped();
    if (result.skipped() > 0) {
      out.append(",\"skipped\":").append(result.skipped());
    }
    JsonWriter.texts(out.append(",\"warnings\":"), result.warnings()).append('}');
  }

  /** Completes the file and puts it in place. */
  public void publish(FuzzReport fuzz) throws IOException {
    publish(fuzz, new CorpusReport(layout, "", List.of()));
  }

  /** Completes the file with the results of corpora too. */
  public void publish(FuzzReport fuzz, CorpusReport corpora) throws IOException {
    boolean checked = counts.total() > 0 || !corpora.results().isEmpty();
    out.append("],\n\"ok\":")
        .append(counts.ok() && checked && brokenFiles == 0 && fuzz.ok() && corpora.ok());
    out.append(",\"cases\":").append(counts.total()).append(",\"passed\":").append(counts.passed);
    out.append(",\"failed\":").append(counts.failed).append(",\"errors\":").append(counts.errors);
    out.append(",\"filtered\":").append(filteredOut).append(",\"skipped\":").append(skipped);
    JsonWriter.append(out.append(",\n\"corpora\":"), corpora.toJson(), false);
    JsonWriter.append(out.append(",\n\"fuzz\":"), fuzz.toJson(), false).append("}\n");
    draft.publish("", layout.results().resolve(name));
  }
}
