package dev.solvi.engine.internal.diff.reads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("current-jackson")
class VariableReadsTest {
  @Test
  void aSettingStandsForEachVariableThatSpringBootCouldBindToIt() {
    var reads =
        new VariableReads(
            Set.of(), Set.of(), Set.of("shop.free-from", "zones[0]", "java"), false, Map.of());

    assertThat(List.of("SHOP_FREEFROM", "SHOP_FREE_FROM", "shop.free-from", "ZONES_0_NAME"))
        .allMatch(reads.counted());
    assertThat(List.of("SHOP", "SHOP_FREEFROMS", "ZONES_1", "JAVA_HOME"))
        .noneMatch(reads.counted());
  }

  @Test
  void aLibraryThatAsksAboutTheMachineDoesNotBindATallyToIt() {
    var reads =
        new VariableReads(
            Set.of("HOME", "USER", "RATE"), Set.of("USER"), Set.of(), false, Map.of());

    assertThat(reads.counted()).accepts("USER", "RATE").rejects("HOME");
  }
}
