package dev.solvi.engine.internal.diff;

import java.util.List;

/** What the changes of one group have in common. */
record ChangeKind(
    String system, String question, String before, String after, List<ChangeCause> causes) {
  boolean has(ChangeCause.Why why) {
    return causes.stream().anyMatch(cause -> cause.why() == why);
  }
}
