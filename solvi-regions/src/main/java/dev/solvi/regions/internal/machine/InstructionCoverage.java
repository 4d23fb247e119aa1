package dev.solvi.regions.internal.machine;

import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which instructions the runs of one decision have come to. It lasts for all of them. */
public final class InstructionCoverage {
  /**
   * One method's instructions, by their indices.
   *
   * @param open the jumps and switches on a condition that the input has a say in
   */
  record Marks(BitSet run, BitSet open) {
    Marks() {
      this(new BitSet(), new BitSet());
    }
  }

  private final Map<MethodCode, Marks> methods = new LinkedHashMap<>();
  private boolean readsConfiguration;

  InstructionCoverage() {}

  boolean has(MethodCode code, int index) {
    Marks marks = methods.get(code);
    return marks != null && marks.run().get(index);
  }

  Marks of(MethodCode code) {
    return methods.computeIfAbsent(code, unused -> new Marks());
  }

  Map<MethodCode, Marks> methods() {
    return Collections.unmodifiableMap(methods);
  }

  void noteConfigurationRead() {
    readsConfiguration = true;
  }

  /** Whether a run has read a field that production may set up otherwise. */
  public boolean readsConfiguration() {
    return readsConfiguration;
  }
}
