package dev.solvi;

import dev.solvi.internal.json.JsonWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step's name and what it reads. All runs of a part share one, so its JSON is built once. */
final class StepLabel {
  final String name;
  final List<String> reads;

  /** A race only writes the same text twice. */
  private @Nullable String json;

  StepLabel(String name, List<String> reads) {
    this.name = name;
    this.reads = reads;
  }

  /** Returns both as members of a JSON object. */
  String json() {
    String known = json;
    if (known == null) {
      StringBuilder out = JsonWriter.quote(new StringBuilder("\"name\":"), name);
      known = JsonWriter.texts(out.append(",\"reads\":"), reads).toString();
      json = known;
    }
    return known;
  }
}
