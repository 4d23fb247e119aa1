package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Executable;

/** What the interpreter knows of the code that it does not read. */
public interface LibrarySemantics {
  /** Makes a call, and returns its result; anything for a method that has none. */
  ConcolicValue call(LibraryCall call);

  /** Returns what {@code String.valueOf} does. */
  Term text(ConcolicValue value);

  /** Returns when {@code Objects.equals} holds. */
  Term equal(ConcolicValue a, ConcolicValue b);

  /** Whether a library's method is known well enough to be left unread, as a logger's is. */
  boolean isModelled(Executable member);
}
