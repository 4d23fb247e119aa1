package dev.solvi.regions.internal.term;

import java.math.RoundingMode;

/** How a decimal is cut to a scale. */
public record Rounding(int scale, RoundingMode mode) {}
