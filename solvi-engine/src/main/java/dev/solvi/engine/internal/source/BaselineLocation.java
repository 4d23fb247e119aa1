package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.files.PlaceNames;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.store.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a baseline is: a store, or else one or more files in the {@link BaselineFormat}s. */
public final class BaselineLocation {
  private final SourceSpec spec;
  private final List<BaselinePart> parts = new ArrayList<>();
  private @Nullable Ledger store;
  private boolean sqlite;

  /** The files that hold no rows; null if the location names one file. */
  private @Nullable List<String> markers;

  /**
   * Lists the files, once for all passes over them.
   *
   * @param advice what to do if there is none
   * @param shown takes the name of a column, and says whether reports may show its values
   * @throws GoalException if there is none, or one cannot be read
   */
  public BaselineLocation(SourceSpec spec, String advice, Predicate<String> shown)
      throws IOException {
    this(spec, null, advice, shown);
  }

  /** Takes files that have been listed already, if there are any. */
  public BaselineLocation(
      SourceSpec spec, Slice.@Nullable ListedFiles listed, String advice, Predicate<String> shown)
      throws IOException {
    String location = spec.location();
    this.spec = spec;
    if (listed == null && SourceSpec.isUrl(location)) {
      store = Ledger.at(location);
      return;
    }
    BaselineFiles found = listed == null ? list(location) : listed.listed();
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
      addAll(found, listed == null ? 0 : listed.before(), formats, shown);
    }
  }

  private static BaselineFiles list(String location) throws IOException {
    try {
      return BaselineFiles.at(location);
    } catch (BaselineFiles.Unlistable e) {
      throw new GoalException(location + " " + e.getMessage());
    }
  }

  /** A file of no known format is taken for a SQLite store, whose reader says if it is none. */
  private void addTheOnly(BaselineFile file, List<BaselineFormat> formats) {
    BaselineFormat format = formatOf(file, formats);
    if (format != null) {
      parts.add(new BaselinePart(0, file, format, spec, null, spec.location()));
    } else {
      sqlite = !file.format().equals(FileFormats.LINES_STORE);
      store = sqlite ? Ledger.sqlite(file.path()) : Ledger.jsonLines(file.path());
    }
  }

  private void addAll(
      BaselineFiles found, int before, List<BaselineFormat> formats, Predicate<String> shown) {
    markers = found.markers();
    var words = new PlaceNames(spec.location());
    for (BaselineFile file : found.files()) {
      int ordinal = before + parts.size();
      String name = PartitionColumns.withoutValues(file.names(), shown, words);
      name += name.equals(String.join("/", file.names())) ? "" : " (file " + (ordinal + 1) + ")";
      String fullName = spec.location() + ", " + name;
      BaselineFormat format = formatOf(file, formats);
      if (file.isEmpty() || format != null) {
        parts.add(new BaselinePart(ordinal, file, format, spec, name, fullName));
      } else if (FileFormats.isAStore(file.format())) {
        throw new GoalException(fullName + " is a store; name it alone, and not in an archive");
      } else {
        throw new GoalException(
            fullName
                + " is no log or export that solvi reads; unpack or move it, or name the other"
                + " files with a glob such as *.csv");
      }
    }
  }

  private static @Nullable BaselineFormat formatOf(BaselineFile file, List<BaselineFormat> all) {
    return all.stream().filter(format -> format.reads(file.format())).findFirst().orElse(null);
  }

  /** Returns a baseline's absolute path, or its URL without credentials. */
  public static String nameOf(SourceSpec spec) {
    String location = spec.location();
    return location.matches("(?is)jdbc:.*")
        ? Ledger.at(location).toString()
        : location.replaceFirst("^(\\w+://)[^/]*@", "$1");
  }

  public BaselineKind kind() {
    if (store != null) {
      return sqlite ? BaselineKind.SQLITE_STORE : BaselineKind.OTHER_STORE;
    }
    return parts.stream().anyMatch(part -> FileFormats.isAPythonStore(part.file().format()))
        ? BaselineKind.CHAINED_FILES
        : BaselineKind.FILES;
  }

  /** Returns its logs or exports in their order; null for a store. */
  public @Nullable BaselineFiles files() {
    return store != null
        ? null
        : new BaselineFiles(
            markers == null,
            parts.stream().map(BaselinePart::file).toList(),
            markers == null ? List.of() : markers);
  }

  /**
   * Returns the records of a store that have to be read for some times, in milliseconds; null if it
   * cannot skip any.
   */
  public Slice.@Nullable Range recordsWithin(long since, long until) {
    try (Ledger.Cursor rows = requireNonNull(store).rows(since, until)) {
      Ledger.Span span = rows.span();
      return span == null ? null : new Slice.Range(span.first(), span.last());
    }
  }

  /** Returns what tells it from another baseline, for which it may read all of its files. */
  public BaselineMarks marks() throws IOException {
    if (store == null) {
      List<Path> files = parts.stream().map(part -> part.file().path()).toList();
      return BaselineMarks.ofFiles(files, parts.get(0).ordinal());
    }
    try (Ledger.Cursor rows = store.rows()) {
      Ledger.Span span = rows.span();
      return span != null
          ? BaselineMarks.ofAStore(rows, span)
          : BaselineMarks.ofFiles(List.of(requireNonNull(store.file())), 0);
    }
  }

  /** Opens a slice of a store, which may skip what lies outside the times, in milliseconds. */
  public Baseline openStore(Slice slice, long since, long until) {
    Ledger ledger = requireNonNull(store);
    Slice.Range inTime = since == Long.MIN_VALUE && until == Long.MAX_VALUE ? null : slice.inTime();
    Slice.Range followed = inTime == null ? Slice.Range.ALL : inTime;
    return new StoreBaseline(
        ledger.toString(),
        inTime == null ? ledger.read(since, until) : ledger.read(),
        new StoreSlice(slice.records().within(followed), slice.stripe()),
        followed);
  }

  /** Opens the logs or exports of one system's decisions, or of its inputs alone. */
  public Baseline openFiles(String system, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    return open(parts, system, schema, needsAnswers);
  }

  /** Opens one stripe of a system's decisions in them. */
  public Baseline openFiles(String system, SubjectSchema schema, Slice.Stripe stripe)
      throws IOException {
    return new StripedFiles(open(parts, system, schema, true), stripe);
  }

  /** Opens all of the one file that a decision is in. */
  public Baseline openFileOf(Baseline.Item item, String system, SubjectSchema schema)
      throws IOException {
    int at = (int) (item.number() / JoinedBaseline.NUMBERS_PER_FILE) - parts.get(0).ordinal();
    return open(List.of(parts.get(at)), system, schema, true);
  }

  private Baseline open(
      List<BaselinePart> files, String system, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    JoinedBaseline.Opener opener = (part, used) -> part.open(system, schema, needsAnswers, used);
    return markers == null
        ? opener.open(files.get(0), ConcurrentHashMap.newKeySet())
        : new JoinedBaseline(spec.location(), files, opener, markers);
  }
}
