package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What earlier goals of the running build have done in a module. It is kept in memory, because a
 * file could not tell this build from the last one.
 */
public final class ModuleHistory {
  /** The goals whose old reports have been deleted. */
  final Set<Goal> cleaned = EnumSet.noneOf(Goal.class);

  /** The results of {@code integration-test}, which {@code verify} judges. */
  final List<GoalResult> serviceResults = new ArrayList<>();

  /** Whether {@code integration-test} was skipped. */
  boolean serviceSkipped;
}
