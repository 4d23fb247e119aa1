package dev.solvi.regions.internal.induction;

import org.jspecify.annotations.Nullable;

/**
 * The choices that help one proof and harm another. It notes which of them came up, since only
 * those are worth making differently.
 */
final class ProofStrategy {
  private final boolean skipsSameCode;
  private final boolean cutsLongLoops;
  private boolean metSameCode;
  private boolean metLongLoop;

  ProofStrategy() {
    this(false, true);
  }

  private ProofStrategy(boolean skipsSameCode, boolean cutsLongLoops) {
    this.skipsSameCode = skipsSameCode;
    this.cutsLongLoops = cutsLongLoops;
  }

  /** Whether a method that both versions have is skipped even if it could be followed. */
  boolean skipsSameCode() {
    metSameCode = true;
    return skipsSameCode;
  }

  /** Whether a loop with many rounds is cut even if their number is fixed. */
  boolean cutsLongLoops() {
    metLongLoop = true;
    return cutsLongLoops;
  }

  /** Returns the strategy to try if this one has failed. */
  @Nullable ProofStrategy next() {
    if (!skipsSameCode && metSameCode) {
      return new ProofStrategy(true, cutsLongLoops);
    }
    return cutsLongLoops && metLongLoop ? new ProofStrategy(false, false) : null;
  }
}
