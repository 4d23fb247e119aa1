package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.Ledger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a baseline is: a store, or else one or more files in the {@link BaselineFormat}s. */
public final class BaselineLocation {
  private final SourceSpec spec;
  private final List<BaselinePart> parts = new ArrayList<>();
  private @Nullable Ledger store;
  private boolean sqlite;

  /** A sentence about the files; null if the location names one. */
  private @Nullable String listing;

  /**
   * Lists the files, once for all passes over them.
   *
   * @param advice what to do if there is none
   * @param shown takes the name of a column, and says whether reports may show its values
   * @throws GoalException if there is none, or one cannot be read
   */
  public BaselineLocation(SourceSpec spec, String advice, Predicate<String> shown)
      throws IOException {
    String location = spec.location();
    this.spec = spec;
    if (SourceSpec.isUrl(location)) {
      store = Ledger.at(location);
      return;
    }
    BaselineFiles found;
    try {
      found = BaselineFiles.at(location);
    } catch (BaselineFiles.Unlistable e) {
      throw new GoalException(location + " " + e.getMessage());
    }
    List<BaselineFormat> formats =
        ServiceLoader.load(BaselineFormat.class, BaselineFormat.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
    if (found.files().isEmpty()) {
      throw new GoalException(
          location + (found.isSingle() ? " does not exist; " : " has no files; ") + advice);
    } else if (found.isSingle()) {
      addTheOnly(found.files().get(0), formats);
    } else {
      addAll(found, formats, shown);
    }
  }

  /** A file of no known format is taken for a SQLite store, whose reader says if it is none. */
  private void addTheOnly(BaselineFile file, List<BaselineFormat> formats) {
    BaselineFormat format = formatOf(file, formats);
    if (format != null) {
      parts.add(new BaselinePart(file, format, spec, null, spec.location()));
    } else {
      sqlite = !file.format().equals(FileFormats.LINES_STORE);
      store = sqlite ? Ledger.sqlite(file.path()) : Ledger.jsonLines(file.path());
    }
  }

  private void addAll(BaselineFiles found, List<BaselineFormat> formats, Predicate<String> shown) {
    var empty = new ArrayList<String>();
    for (int i = 0; i < found.files().size(); i++) {
      BaselineFile file = found.files().get(i);
      String name = PartitionColumns.withoutValues(file.names(), shown);
      name += name.equals(String.join("/", file.names())) ? "" : " (file " + (i + 1) + ")";
      String fullName = spec.location() + ", " + name;
      BaselineFormat format = formatOf(file, formats);
      if (file.isEmpty()) {
        empty.add(name);
      } else if (format != null) {
        parts.add(new BaselinePart(file, format, spec, name, fullName));
      } else if (FileFormats.isAStore(file.format())) {
        throw new GoalException(fullName + " is a store; name it alone, and not in an archive");
      } else {
        throw new GoalException(
            fullName
                + " is no log or export that solvi reads; unpack or move it, or name the other"
                + " files with a glob such as *.csv");
      }
    }
    listing =
        "Files read: "
            + parts.size()
            + (empty.isEmpty() ? "" : "; empty: " + Names.list(empty))
            + (found.markers().isEmpty() ? "" : "; no data: " + Names.list(found.markers()));
  }

  private static @Nullable BaselineFormat formatOf(BaselineFile file, List<BaselineFormat> all) {
    return all.stream().filter(format -> format.reads(file.format())).findFirst().orElse(null);
  }

  /** Whether its decisions name their systems, as those of a log or an export do not. */
  public boolean isStore() {
    return store != null;
  }

  public boolean hasAChain() {
    return isStore()
        || parts.stream().anyMatch(part -> FileFormats.isAPythonStore(part.file().format()));
  }

  public boolean isSqlite() {
    return sqlite;
  }

  /** Returns the files in their order; none for a store. */
  public List<BaselinePart> parts() {
    return List.copyOf(parts);
  }

  /** Opens a store, which may skip what lies outside the times, in milliseconds. */
  public Baseline openStore(long since, long until) {
    Ledger ledger = requireNonNull(store);
    return new StoreBaseline(ledger.toString(), ledger.read(since, until));
  }

  /** Opens the logs or exports of one system's decisions, or of its inputs alone. */
  public Baseline openFiles(String system, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    return listing == null
        ? parts.get(0).open(system, schema, needsAnswers)
        : new JoinedBaseline(
            spec.location(),
            parts(),
            (part, unused) -> part.open(system, schema, needsAnswers, unused),
            listing);
  }
}
