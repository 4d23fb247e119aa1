package dev.solvi.engine.internal.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Several files as one baseline, of which one is open at a time. Each has numbers of its own, so a
 * further file at the end leaves the earlier numbers as they are, and none needs another to be
 * read.
 */
final class JoinedBaseline implements Baseline {
  /** How far the numbers of one file lie above those of the file before it. */
  static final long NUMBERS_PER_FILE = 10_000_000_000L;

  /** Opens one part for the subject. */
  interface Opener {
    FileBaseline open(BaselinePart part, Set<String> usedColumns) throws IOException;
  }

  private final String name;
  private final List<BaselinePart> parts;
  private final Opener opener;
  private final List<String> markers;
  private final Set<String> usedColumns = ConcurrentHashMap.newKeySet();
  private final List<FileReading> finished = new ArrayList<>();
  private Predicate<String> needed = input -> false;
  private @Nullable FileBaseline current;
  private int index;

  JoinedBaseline(String name, List<BaselinePart> parts, Opener opener, List<String> markers) {
    this.name = name;
    this.parts = parts;
    this.opener = opener;
    this.markers = markers;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Item next() throws IOException {
    while (finished.size() < parts.size()) {
      BaselinePart part = parts.get(finished.size());
      if (part.file().isEmpty()) {
        finished.add(part.unread());
        continue;
      }
      FileBaseline file = current != null ? current : open(part);
      Item item = file.next();
      if (item != null) {
        return item.renumbered(index++, part.ordinal() * NUMBERS_PER_FILE + item.number());
      }
      finished.add(file.ofTheFile());
      close();
    }
    return null;
  }

  private FileBaseline open(BaselinePart part) throws IOException {
    FileBaseline opened = opener.open(part, usedColumns);
    current = opened;
    opened.requireColumns(needed);
    return opened;
  }

  /** Each file is checked when it is opened. */
  @Override
  public void requireColumns(Predicate<String> needed) {
    this.needed = needed;
  }

  @Override
  public BaselineReading reading() {
    var files = new ArrayList<>(finished);
    if (current != null) {
      files.add(current.ofTheFile());
    }
    parts.subList(files.size(), parts.size()).forEach(part -> files.add(part.unread()));
    return new BaselineReading(files, markers, Set.copyOf(usedColumns));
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
