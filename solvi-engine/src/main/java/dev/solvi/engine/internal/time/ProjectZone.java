package dev.solvi.engine.internal.time;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.internal.calls.ZoneTag;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The default zone as the project sees it: that of the decision's time, or else the JVM's. */
public final class ProjectZone {
  private static final int MOST_KEPT = 16;

  /** The very objects that the project has been given as the JVM's zone, and may have kept. */
  private static final List<ZoneId> KEPT = new CopyOnWriteArrayList<>();

  private ProjectZone() {}

  /** Returns the JVM's zone, which turns into the decision's when it is read from a field. */
  public static ZoneId toKeep() {
    ZoneId zone = ZoneId.systemDefault();
    if (zone instanceof ZoneOffset) {
      return zone; // a shared constant, which the code may also name itself
    }
    synchronized (KEPT) {
      if (!isKept(zone)) {
        KEPT.add(zone);
        if (KEPT.size() > MOST_KEPT) {
          KEPT.remove(1); // the first is the likeliest to be in a constant
        }
      }
    }
    return zone;
  }

  /** Follows each read of a field. */
  public static @Nullable ZoneId inPlaceOf(@Nullable ZoneId zone) {
    ZoneId own = zone != null && isKept(zone) ? ofTheDecision() : null;
    return own == null ? zone : own;
  }

  @SuppressWarnings("ReferenceEquality") // an equal zone is one that the code has named
  private static boolean isKept(ZoneId zone) {
    for (ZoneId kept : KEPT) {
      if (kept == zone) {
        return true;
      }
    }
    return false;
  }

  public static ZoneId current() {
    ZoneId own = ofTheDecision();
    return own == null ? toKeep() : own;
  }

  static @Nullable ZoneId ofTheDecision() {
    RunningDecision decision = RunningDecision.current();
    return decision == null ? null : of(decision.query());
  }

  /**
   * A baseline's time in {@code Z} or since 1970 says nothing of the zone, and its bare offset
   * nothing of summer time. The JVM's zone knows better, if the user has set one.
   */
  private static @Nullable ZoneId of(Query query) {
    ZonedDateTime time = query.clock();
    if (time == null) {
      return null;
    }
    ZoneId tagged = query.recorded() == null ? null : ZoneTag.zoneIn(query.recorded().tags());
    if (tagged != null) {
      return tagged;
    }
    if (query.recorded() != null && time.getZone() instanceof ZoneOffset offset) {
      ZoneId own = ZoneId.systemDefault();
      if (offset.equals(ZoneOffset.UTC)
          || offset.equals(own.getRules().getOffset(time.toInstant()))) {
        return own;
      }
    }
    return time.getZone();
  }
}
