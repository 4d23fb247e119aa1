package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.PlainJson;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The record of one decision: its input, its clock and each step, under a SHA-256 chain. Immutable.
 *
 * <p>The chain shows that a record has been altered, not who wrote it: it has no key. Keep {@link
 * #hash} elsewhere if the record's keeper is not to be trusted.
 */
public final class Trace {
  /** All that is known before the first step runs. */
  record Header(String system, ZonedDateTime clock, List<String> questions, JsonNode input) {}

  /** What the code did. */
  record Body(Fingerprints fingerprints, List<Step> steps, List<String> skipped) {
    static final Body NONE = new Body(new Fingerprints(Map.of(), List.of()), List.of(), List.of());
  }

  final Header header;
  private final Supplier<Body> body;

  /** The hashes that a parsed trace claims; null for one that was made here. */
  final @Nullable List<String> claimedLinks;

  // Hashed on first use, so that a decision which nobody stores does not pay for it.
  private final Supplier<List<String>> links = new Lazy<>(() -> TraceFormat.links(this));

  Trace(Header header, Supplier<Body> body, @Nullable List<String> claimedLinks) {
    this.header = header;
    this.body = body;
    this.claimedLinks = claimedLinks;
  }

  /**
   * Reads what {@link #toJson} wrote. {@link DecisionSystem#replay} checks its hashes.
   *
   * @throws IllegalArgumentException if the text is no trace, or one of a later format
   */
  public static Trace fromJson(String json) {
    return TraceFormat.read(json);
  }

  /** Returns the trace as one line of versioned JSON. */
  public String toJson() {
    return TraceFormat.write(this);
  }

  /** Returns the name of the system that decided. */
  public String system() {
    return header.system();
  }

  /** Returns the fingerprints of the code that decided. */
  public Fingerprints fingerprints() {
    return body.get().fingerprints();
  }

  /** Returns the instant and zone that every {@code Clock} parameter got. */
  public ZonedDateTime clock() {
    return header.clock();
  }

  /** Returns the questions that were asked. */
  public List<String> questions() {
    return header.questions();
  }

  /** Returns the state as it was given, before any {@link Prepare}, as JSON values. */
  public Map<String, @Nullable Object> input() {
    return PlainJson.map(header.input());
  }

  /** Returns the steps in the order in which they ran. */
  public List<Step> steps() {
    return Collections.unmodifiableList(body.get().steps());
  }

  /** Returns the step of the part with this name, if it was reached. */
  public Optional<Step> step(String name) {
    return steps().stream().filter(step -> step.name().equals(name)).findFirst();
  }

  /** Returns the parts of the questions' flows that hard checks made needless. */
  public List<String> skipped() {
    return Collections.unmodifiableList(body.get().skipped());
  }

  /** Returns the last hash of the chain, which stands for the whole trace. */
  public String hash() {
    return links().get(steps().size() + 1);
  }

  /** Returns the chain: the header's hash, each step's, and the last. */
  List<String> links() {
    return claimedLinks != null ? claimedLinks : links.get();
  }
}
