package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.Call;
import dev.solvi.regions.internal.machine.Value;
import org.jspecify.annotations.Nullable;

/** Knows some of the JDK's methods. */
interface Model {
  /** Returns the call's result, or null if this model does not know the call. */
  @Nullable Value apply(Call call);
}
