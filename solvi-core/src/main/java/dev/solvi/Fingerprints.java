package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bytecode.FingerprintText;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.muting.StoreMuting;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of a catalog's code. A part's covers its declarations, its bytecode, and the project's
 * helpers, lambdas and constants that it reaches. Comments, formatting, local names and the order
 * of members do not count; the order of hard checks does, towards the catalog's.
 */
public final class Fingerprints {
  private static final int LENGTH = 16;

  /** All that is worked out from the code. */
  private record Hashes(Map<String, String> parts, List<String> hardChecks) {
    static Hashes of(Map<String, String> parts, List<String> hardChecks) {
      return new Hashes(Collections.unmodifiableMap(new TreeMap<>(parts)), List.copyOf(hardChecks));
    }
  }

  private final Supplier<Hashes> hashes;

  /** The canonical form, which every record of the catalog repeats. */
  private final Supplier<String> json = new Lazy<>(this::write);

  private final Supplier<String> catalog = new Lazy<>(() -> hash(json()));

  Fingerprints(Map<String, String> parts, List<String> hardChecks) {
    this(() -> Hashes.of(parts, hardChecks));
  }

  private Fingerprints(Supplier<Hashes> source) {
    this.hashes = new Lazy<>(source);
  }

  /**
   * Fingerprints the parts of a catalog class: at once in production, where the jar may be replaced
   * later, and on first use in a build, which sets a catalog up for each of its mutants.
   */
  static Fingerprints of(Class<?> type, List<String> packages, List<Part> parts) {
    if (StoreMuting.isOn()) {
      return new Fingerprints(() -> hashesOf(type, packages, parts));
    }
    Hashes atOnce = hashesOf(type, packages, parts);
    return new Fingerprints(() -> atOnce);
  }

  private static Hashes hashesOf(Class<?> type, List<String> packages, List<Part> parts) {
    List<String> code =
        new FingerprintText(type, packages).of(parts.stream().map(Part::method).toList());
    var hashes = new HashMap<String, String>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      String declaration = part.declaration().replace(type.getName(), "this");
      hashes.put(part.name(), hash(declaration + "\n" + code.get(i)));
    }
    return Hashes.of(hashes, parts.stream().filter(Part::hard).map(Part::name).toList());
  }

  static Fingerprints fromTree(JsonNode tree) {
    var parts = new HashMap<String, String>();
    Json.members(tree.path("parts"))
        .forEach(part -> parts.put(part.getKey(), part.getValue().asText()));
    return new Fingerprints(parts, Json.texts(tree.path("hardChecks")));
  }

  String json() {
    return json.get();
  }

  private String write() {
    ObjectNode tree = Json.object();
    parts().forEach(tree.putObject("parts")::put);
    return JsonWriter.canonical(tree.set("hardChecks", Json.array(hardChecks())));
  }

  private static String hash(String text) {
    return Sha256.of(text).substring(0, LENGTH);
  }

  /** Returns the fingerprint of the whole catalog. */
  public String catalog() {
    return catalog.get();
  }

  /** Returns each part's fingerprint, sorted by name. */
  public Map<String, String> parts() {
    return hashes.get().parts();
  }

  /** Returns the hard checks in the order in which they take precedence. */
  public List<String> hardChecks() {
    return hashes.get().hardChecks();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fingerprints that && catalog().equals(that.catalog());
  }

  @Override
  public int hashCode() {
    return catalog().hashCode();
  }

  @Override
  public String toString() {
    return catalog();
  }
}
