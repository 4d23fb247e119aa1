package dev.solvi.internal.diff;

import dev.solvi.Response;
import java.util.List;

/** The keys of the notes in which a recorder says who decided, and how a record falls short. */
public final class RecorderNotes {
  /** The share of decisions that was recorded, besides those that always are. */
  public static final String SAMPLE = "solvi.sample";

  /** The paths at which the input had a field that was left out. */
  public static final String LEFT_OUT = "solvi.leftOut";

  /** The paths at which the input has pseudonyms. */
  public static final String PSEUDONYMS = "solvi.pseudonyms";

  /** The application that decided, such as {@code git:3f2a9c1 shop:1.4.0}, or one of the two. */
  public static final String VERSION = "solvi.version";

  private RecorderNotes() {}

  /** Returns the paths that a decision has under {@link #LEFT_OUT} or {@link #PSEUDONYMS}. */
  public static List<String> paths(Response decision, String note) {
    return decision.notes().get(note) instanceof List<?> paths
        ? paths.stream().map(String::valueOf).toList()
        : List.of();
  }
}
