package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bytecode.CodeText;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of a catalog's code. A part's covers its declarations, its bytecode, and the project's
 * helpers, lambdas and constants that it reaches. Comments, formatting, local names and the order
 * of members do not count; the order of hard checks does, towards the catalog's.
 */
public final class Fingerprints {
  private static final int LENGTH = 16;

  private final Map<String, String> parts;
  private final List<String> hardChecks;
  private final String catalog;

  /** The canonical form, which every record of the catalog repeats. */
  final String json;

  Fingerprints(Map<String, String> parts, List<String> hardChecks) {
    this.parts = Collections.unmodifiableMap(new TreeMap<>(parts));
    this.hardChecks = List.copyOf(hardChecks);
    this.json = JsonWriter.canonical(toTree());
    this.catalog = hash(json);
  }

  /** Fingerprints the parts of a catalog class. */
  static Fingerprints of(Class<?> type, List<String> packages, List<Part> parts) {
    List<String> code = new CodeText(type, packages).of(parts.stream().map(Part::method).toList());
    var hashes = new HashMap<String, String>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      String declaration = part.declaration().replace(type.getName(), "this");
      hashes.put(part.name(), hash(declaration + "\n" + code.get(i)));
    }
    return new Fingerprints(hashes, parts.stream().filter(Part::hard).map(Part::name).toList());
  }

  static Fingerprints fromTree(JsonNode tree) {
    var parts = new HashMap<String, String>();
    Json.members(tree.path("parts"))
        .forEach(part -> parts.put(part.getKey(), part.getValue().asText()));
    return new Fingerprints(parts, Json.texts(tree.path("hardChecks")));
  }

  private JsonNode toTree() {
    ObjectNode tree = Json.object();
    parts.forEach(tree.putObject("parts")::put);
    return tree.set("hardChecks", Json.array(hardChecks));
  }

  private static String hash(String text) {
    return new Sha256().of(text).substring(0, LENGTH);
  }

  /** Returns the fingerprint of the whole catalog. */
  public String catalog() {
    return catalog;
  }

  /** Returns each part's fingerprint, sorted by name. */
  public Map<String, String> parts() {
    return parts;
  }

  /** Returns the hard checks in the order in which they take precedence. */
  public List<String> hardChecks() {
    return hardChecks;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fingerprints that && catalog.equals(that.catalog);
  }

  @Override
  public int hashCode() {
    return catalog.hashCode();
  }

  @Override
  public String toString() {
    return catalog;
  }
}
