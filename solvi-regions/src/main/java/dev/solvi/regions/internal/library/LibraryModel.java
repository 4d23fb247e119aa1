package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import org.jspecify.annotations.Nullable;

/** The symbolic semantics of some of the JDK's methods. */
interface LibraryModel {
  /** Returns the call's result, or null if this model does not know the call. */
  @Nullable ConcolicValue apply(LibraryCall call);
}
