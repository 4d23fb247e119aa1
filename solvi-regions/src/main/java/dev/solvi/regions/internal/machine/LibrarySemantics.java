package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Executable;

/** The meaning of the code that the machine does not interpret, which is mainly the JDK. */
public interface LibrarySemantics {
  /** Makes a call, and returns its result, which is arbitrary for a void method. */
  ConcolicValue call(LibraryCall call);

  /** Returns what {@code String.valueOf} does. */
  Term text(ConcolicValue value);

  /** Returns when {@code Objects.equals} holds. */
  Term equal(ConcolicValue a, ConcolicValue b);

  /** Whether a third-party method, such as a logger's, has a model and is not to be interpreted. */
  boolean isModelled(Executable member);
}
