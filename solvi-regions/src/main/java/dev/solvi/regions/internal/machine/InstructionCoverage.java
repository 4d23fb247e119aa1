package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.TermNames;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The instructions that any run of one decision has executed. */
public final class InstructionCoverage {
  /**
   * One method's instructions, by index.
   *
   * @param symbolic the jumps and switches whose condition depends on the input
   */
  record Marks(BitSet run, BitSet symbolic) {
    Marks() {
      this(new BitSet(), new BitSet());
    }
  }

  private final Map<InterpretedMethod, Marks> methods = new LinkedHashMap<>();
  private final Map<Class<?>, Object> settings = new LinkedHashMap<>();
  private final TermNames names = new TermNames();
  private boolean readsConfiguration;
  private boolean readsTheSystemTime;

  boolean has(InterpretedMethod code, int index) {
    Marks marks = methods.get(code);
    return marks != null && marks.run().get(index);
  }

  Marks of(InterpretedMethod code) {
    return methods.computeIfAbsent(code, unused -> new Marks());
  }

  Map<InterpretedMethod, Marks> methods() {
    return Collections.unmodifiableMap(methods);
  }

  /** Returns the variables in which those runs have stored values. */
  public TermNames names() {
    return names;
  }

  void noteSystemTimeRead() {
    readsTheSystemTime = true;
  }

  public boolean readsTheSystemTime() {
    return readsTheSystemTime;
  }

  void noteConfigurationRead() {
    readsConfiguration = true;
  }

  /** Notes an object from before the runs, such as the receiver, of which one has read a field. */
  void noteSettingsIn(Object holder) {
    settings.putIfAbsent(holder.getClass(), holder);
  }

  /** Returns the first such object of each class. */
  Collection<Object> settings() {
    return settings.values();
  }

  /** Whether a run has read a field that production may configure differently. */
  public boolean readsConfiguration() {
    return readsConfiguration;
  }
}
