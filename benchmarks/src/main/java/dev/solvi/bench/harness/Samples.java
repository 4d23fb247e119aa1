package dev.solvi.bench.harness;

import java.util.List;
import java.util.Locale;

/** The repeated timings of one side. */
public record Samples(List<Double> values, String unit) {
  public Samples {
    values = values.stream().sorted().toList();
  }

  public double median() {
    return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
  }

  /** Returns the median and the range. */
  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.2f %s (%.2f-%.2f)",
        median(),
        unit,
        values.get(0),
        values.get(values.size() - 1));
  }
}
