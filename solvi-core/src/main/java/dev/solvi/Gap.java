package dev.solvi;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why a value is missing, carried from where that started down to the question.
 *
 * @param why the first cause, for people
 */
record Gap(Set<Cause> causes, String why) {

  enum Cause {
    /** Nobody gave it. The only gap that an optional parameter accepts. */
    ABSENT,
    /**
     * It was there but could not be used: the wrong type, a false quote, an external fact offline.
     */
    UNUSABLE,
    THREW,
    ESCALATED
  }

  Gap(Cause cause, String why) {
    this(EnumSet.of(cause), why);
  }

  /** Returns the gap that a step leaves for its readers, given what blocked it, or null. */
  static @Nullable Gap after(Step step, Value value, @Nullable Gap blocking) {
    if (step.outcome() == Step.Outcome.RETURNED && value.object() != null) {
      return null;
    }
    String name = step.name();
    String error = step.error().orElse("");
    return switch (step.outcome()) {
      case RETURNED -> new Gap(Cause.ABSENT, name + " gave no value");
      case BLOCKED ->
          blocking != null
              ? blocking
              : new Gap(step.rejectedInput ? Cause.UNUSABLE : Cause.ABSENT, error);
      case THREW -> new Gap(Cause.THREW, name + " threw " + error);
      case ESCALATED -> new Gap(Cause.ESCALATED, name + " escalated: " + error);
      case UNGROUNDED, UNAVAILABLE -> new Gap(Cause.UNUSABLE, name + ": " + error);
    };
  }

  boolean isOnly(Cause cause) {
    return causes.size() == 1 && causes.contains(cause);
  }

  /** Joins two gaps; anything is more telling than a mere absence. */
  Gap and(@Nullable Gap later) {
    if (later == null) {
      return this;
    }
    Set<Cause> all = EnumSet.copyOf(causes);
    all.addAll(later.causes);
    return new Gap(all, isOnly(Cause.ABSENT) && !later.isOnly(Cause.ABSENT) ? later.why : why);
  }
}
