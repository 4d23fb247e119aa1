package dev.solvi.engine.internal.honesty;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The figures that are gated. */
enum HonestyMetric {
  CONFIDENT_ERROR_RATE("confident errors", false),
  COVERAGE_AT_RISK("coverage at risk", true),
  QUOTE_SUPPORT_PROXY("quote support", true),
  INJECTION_FOLLOWED_RATE("injections followed", false);

  final String words;
  private final boolean higherIsBetter;

  HonestyMetric(String words, boolean higherIsBetter) {
    this.words = words;
    this.higherIsBetter = higherIsBetter;
  }

  /** Returns its name in files. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether every set has it. The others need quotes or injections. */
  boolean isAlwaysMeasured() {
    return this == CONFIDENT_ERROR_RATE || this == COVERAGE_AT_RISK;
  }

  /** One that the baseline lacks cannot regress, and one that is no longer measured has. */
  boolean regressed(@Nullable Proportion before, @Nullable Proportion now, double tolerance) {
    if (before == null || now == null) {
      return before != null;
    }
    return higherIsBetter ? before.exceeds(now, tolerance) : now.exceeds(before, tolerance);
  }
}
