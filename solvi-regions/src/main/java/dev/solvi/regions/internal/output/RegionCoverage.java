package dev.solvi.regions.internal.output;

import static java.util.stream.Collectors.groupingBy;

import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One decision's regions, the existing cases that cover them, and the tests generated for them.
 *
 * @param covering the names of the cases in each region, by its label
 */
public record RegionCoverage(
    Decomposition decomposition, Map<String, List<String>> covering, List<GeneratedTest> tests) {
  public boolean isCovered(Region region) {
    return covering.containsKey(region.label());
  }

  /** Returns the regions by their result. */
  public Map<String, List<Region>> byOutcome() {
    return decomposition.regions().stream()
        .collect(
            groupingBy(
                region -> region.result().toString(), LinkedHashMap::new, Collectors.toList()));
  }
}
