package dev.solvi.engine.internal.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.page.HtmlTemplate;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A review's page and its key. */
public final class ReviewPackage {
  private static final List<String> ASSETS =
      List.of("base.css", "review.css", "base.js", "review.js");

  private final ReviewKey key;
  private final String id;
  private final ArrayNode items = Json.array();

  /** Shuffles the decisions, and shows the old answer first in one half of them. */
  public ReviewPackage(String module, List<ReviewItem> decisions, long seed) {
    // The sides depend on the records' numbers, which the page lacks, so the seed cannot tell them.
    var random = new Random(seed);
    decisions.forEach(decision -> random.setSeed(random.nextLong() ^ decision.place().hashCode()));
    var shuffled = new ArrayList<>(decisions);
    Collections.shuffle(shuffled, random);
    int first = random.nextInt(2);
    var oldIsA =
        new ArrayList<>(IntStream.range(0, shuffled.size()).mapToObj(i -> i % 2 == first).toList());
    Collections.shuffle(oldIsA, random);
    var keyed = new ArrayList<JsonNode>();
    for (int i = 0; i < shuffled.size(); i++) {
      keyed.add(ReviewKey.item(shuffled.get(i), oldIsA.get(i)));
      items.add(BlindItem.item(shuffled.get(i), oldIsA.get(i)));
    }
    this.key = new ReviewKey(module, keyed);
    this.id = key.id();
  }

  public Path page(Path folder) {
    return folder.resolve("review-" + id + ".html");
  }

  public Path key(Path folder) {
    return folder.resolve(ReviewKey.fileName(id));
  }

  /** Returns the name under which the page saves its verdicts. */
  public String verdicts() {
    return "review-" + id + ".verdicts.json";
  }

  /** Writes the key first, so that there is never a page without one. */
  public void write(Path folder) throws IOException {
    Files.createDirectories(folder);
    TextFiles.replace(key(folder), key.text().getBytes(UTF_8));
    ObjectNode data = Json.object().put("version", ReviewFiles.VERSION).put("review", id);
    data.put("file", verdicts()).set("items", items);
    TextFiles.replace(
        page(folder),
        HtmlTemplate.page(key.module(), JsonWriter.compact(data), ASSETS).getBytes(UTF_8));
  }
}
