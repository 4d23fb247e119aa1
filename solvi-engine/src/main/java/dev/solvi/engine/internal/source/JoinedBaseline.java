package dev.solvi.engine.internal.source;

import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Several files as one baseline, of which one is open at a time. Decisions are numbered through, so
 * a further file at the end leaves the earlier numbers as they are.
 */
final class JoinedBaseline implements Baseline {
  /** Opens one part for the subject. */
  interface Opener {
    FileBaseline open(BaselinePart part, UnusedColumns unused) throws IOException;
  }

  private final String name;
  private final Iterator<BaselinePart> parts;
  private final Opener opener;
  private final String listing;
  private final UnusedColumns unused = new UnusedColumns();

  /** Each warning, with the first file that gave it. */
  private final Map<String, String> warnings = new LinkedHashMap<>();

  private final List<String> withoutDecisions = new ArrayList<>();
  private Predicate<String> needed = input -> false;
  private OtherLines otherLines = OtherLines.NONE;
  private @Nullable String brokenChain;
  private String advice = "";
  private @Nullable FileBaseline current;
  private String currentName = "";
  private boolean hadADecision;
  private int index;
  private long offset;
  private long last = -1;

  /** The listing is a sentence about the files that were found. */
  JoinedBaseline(String name, List<BaselinePart> parts, Opener opener, String listing) {
    this.name = name;
    this.parts = parts.iterator();
    this.opener = opener;
    this.listing = listing;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Item next() throws IOException {
    while (current != null || parts.hasNext()) {
      Baseline part = current != null ? current : open(parts.next());
      Item item = part.next();
      if (item != null) {
        hadADecision = true;
        last = offset + item.number();
        return item.renumbered(index++, last);
      }
      finish(part);
    }
    return null;
  }

  private Baseline open(BaselinePart part) throws IOException {
    FileBaseline opened = opener.open(part, unused);
    current = opened;
    currentName = String.valueOf(part.name());
    hadADecision = false;
    offset = last + 1;
    opened.requireColumns(needed);
    return opened;
  }

  private void finish(Baseline part) throws IOException {
    if (!hadADecision && part.otherLines().count() > 0) {
      withoutDecisions.add(currentName);
      advice = advice.isEmpty() ? part.whyEmpty() : advice;
    }
    keepWarnings();
    otherLines = otherLines();
    brokenChain = brokenChain();
    close();
  }

  private void keepWarnings() {
    if (current != null) {
      current.warningsOfItsOwn().forEach(warning -> warnings.putIfAbsent(warning, currentName));
    }
  }

  @Override
  public List<String> ignoredColumns() {
    return unused.names();
  }

  /** Each file is checked when it is opened. */
  @Override
  public void requireColumns(Predicate<String> needed) {
    this.needed = needed;
  }

  @Override
  public OtherLines otherLines() {
    return current == null ? otherLines : otherLines.plus(current.otherLines());
  }

  @Override
  public @Nullable String brokenChain() {
    return brokenChain != null || current == null ? brokenChain : current.brokenChain();
  }

  @Override
  public String whyEmpty() {
    return advice;
  }

  @Override
  public List<String> notes() {
    return Stream.concat(Stream.of(listing), otherLines().notes().stream()).toList();
  }

  @Override
  public List<String> warnings() {
    var all = new LinkedHashSet<String>();
    if (!withoutDecisions.isEmpty()) {
      all.add("No line is a decision in " + Names.list(withoutDecisions));
    }
    keepWarnings();
    warnings.forEach((warning, file) -> all.add(file + ": " + warning));
    all.addAll(unused.warnings());
    return List.copyOf(all);
  }

  @Override
  public void close() throws IOException {
    Baseline open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
