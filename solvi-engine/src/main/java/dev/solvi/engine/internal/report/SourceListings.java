package dev.solvi.engine.internal.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.text.Ellipsis;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a section the source around its mutants and its paths' steps, as it is when the goal has
 * just run. A page is still of use without it, so nothing here fails.
 */
final class SourceListings {
  private static final Pattern STEP = Pattern.compile("([^\\s:]+):(\\d{1,9})(?:  (.*))?");
  private static final int CONTEXT = 3;
  private static final int MAX_WIDTH = 200;
  private static final int MAX_BYTES = 250_000;

  private final List<Path> roots;
  private final SourceFiles sources;
  private final ObjectNode listings = Json.object();
  private @Nullable Map<String, List<String>> byName;
  private int bytes;

  SourceListings(List<Path> roots) {
    this.roots = roots;
    this.sources = new SourceFiles(roots);
  }

  /**
   * A mutant gains {@code listing}, and a step or a parting its listing and its line, if their
   * source is found.
   */
  void addTo(ObjectNode section) {
    for (JsonNode mutant : section.path("mutants")) {
      String path =
          mutant.path("method").asText().replaceFirst("[#$].*", "").replace('.', '/') + ".java";
      if (mutant instanceof ObjectNode object
          && show(path, mutant.path("line").asInt(), mutant.path("source").asText())) {
        object.put("listing", path);
      }
    }
    for (JsonNode path : section.path("explanations").findValues("path")) {
      for (JsonNode step : path) {
        if (step instanceof ArrayNode array) {
          locate(step.path(1).asText(), array);
        }
      }
    }
    for (JsonNode variant : section.path("explanations").findParents("parting")) {
      locate(variant.path("parting").asText(), ((ObjectNode) variant).putArray("partsAt"));
    }
    section.set("listings", listings);
  }

  /**
   * Adds the listing and the line that a step such as "Loan.java:52" stands for, if one file fits.
   */
  private void locate(String step, ArrayNode place) {
    Matcher parts = STEP.matcher(step);
    if (parts.matches()) {
      int line = Integer.parseInt(parts.group(2));
      String text = requireNonNullElse(parts.group(3), "");
      List<String> files =
          named(parts.group(1)).stream().filter(file -> has(file, line, text)).toList();
      if (files.size() == 1 && show(files.get(0), line, text)) {
        place.add(files.get(0)).add(line);
      }
    }
  }

  /** Adds the lines around one, if it reads as the result file quotes it and there is room. */
  private boolean show(String path, int line, String quoted) {
    if (bytes > MAX_BYTES || !has(path, line, quoted)) {
      return false;
    }
    List<String> lines = sources.lines(path);
    ObjectNode listing =
        listings.get(path) instanceof ObjectNode known ? known : listings.putObject(path);
    bytes += path.length() + 16;
    for (int n = Math.max(1, line - CONTEXT); n <= Math.min(lines.size(), line + CONTEXT); n++) {
      String text = lines.get(n - 1).replace("\t", "    ").stripTrailing();
      JsonNode shown = TextNode.valueOf(Ellipsis.after(MAX_WIDTH, text));
      bytes +=
          listing.replace(Integer.toString(n), shown) == null ? ResultExcerpt.sizeOf(shown) + 8 : 0;
    }
    return true;
  }

  private boolean has(String path, int line, String quoted) {
    List<String> lines = sources.lines(path);
    String start = quoted.endsWith("...") ? quoted.substring(0, quoted.length() - 3) : quoted;
    return line >= 1 && line <= lines.size() && lines.get(line - 1).strip().startsWith(start);
  }

  /** Returns the paths, below their roots, of the files with a name. */
  private List<String> named(String name) {
    if (byName == null) {
      byName = new HashMap<>();
      for (Path root : roots) {
        index(root, byName);
      }
    }
    return byName.getOrDefault(name, List.of());
  }

  private static void index(Path root, Map<String, List<String>> byName) {
    try (Stream<Path> files = Files.walk(root)) {
      files
          .filter(Files::isRegularFile)
          .forEach(
              file ->
                  byName
                      .computeIfAbsent(
                          String.valueOf(file.getFileName()), name -> new ArrayList<>())
                      .add(root.relativize(file).toString().replace(File.separatorChar, '/')));
    } catch (IOException | UncheckedIOException ignored) {
      // Maven names roots that do not exist.
    }
  }
}
