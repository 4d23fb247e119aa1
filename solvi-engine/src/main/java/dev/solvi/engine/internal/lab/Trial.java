package dev.solvi.engine.internal.lab;

import dev.solvi.Safeguard;
import dev.solvi.engine.internal.probe.Footprint;
import dev.solvi.engine.internal.subject.Reply;
import org.jspecify.annotations.Nullable;

/**
 * One run of a variant.
 *
 * @param reply null if it was halted, which its footprint then tells of
 */
public record Trial(@Nullable Reply reply, Footprint footprint) {
  /** Whether it cost a time-out or a JVM, so that its like should not be tried again. */
  public boolean isCasualty() {
    return footprint.halt() != null && footprint.halt().costly();
  }

  /** Whether all of the input fitted the subject's types. */
  public boolean isBound() {
    return !(reply instanceof Reply.Refused)
        && !(reply instanceof Reply.Answered answered
            && answered.safeguards().contains(Safeguard.TYPE_REJECTED));
  }
}
