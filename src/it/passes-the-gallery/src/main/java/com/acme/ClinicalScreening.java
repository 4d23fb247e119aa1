package com.acme;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Fact;
import dev.solvi.Prepare;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Screens invented patients by their vital signs. A software demo, not medical guidance. */
@Catalog
public class ClinicalScreening {
  public enum Consciousness {
    A,
    C,
    V,
    P,
    U
  }

  public enum Band {
    LOW,
    LOW_MEDIUM,
    MEDIUM,
    HIGH
  }

  public enum Escalation {
    ROUTINE,
    URGENT_REVIEW,
    EMERGENCY
  }

  public record News2(int total, List<String> red) {
    Band band() {
      if (total >= 7) {
        return Band.HIGH;
      }
      return total >= 5 ? Band.MEDIUM : red.isEmpty() ? Band.LOW : Band.LOW_MEDIUM;
    }
  }

  @Prepare
  Map<String, Object> withDefaults(Map<String, Object> state) {
    var prepared = new LinkedHashMap<>(state);
    prepared.values().removeIf(Objects::isNull);
    prepared.putIfAbsent("spo2_scale", 1);
    return prepared;
  }

  @Fact
  int rrScore(double respRate) {
    return respRate <= 8 ? 3 : respRate <= 11 ? 1 : respRate <= 20 ? 0 : respRate <= 24 ? 2 : 3;
  }

  @Fact
  int spo2Score(double spo2, int spo2Scale, boolean onOxygen) {
    if (spo2Scale == 1) {
      return spo2 <= 91 ? 3 : spo2 <= 93 ? 2 : spo2 <= 95 ? 1 : 0;
    }
    if (onOxygen && spo2 > 92) {
      return spo2 <= 94 ? 1 : spo2 <= 96 ? 2 : 3;
    }
    return spo2 <= 83 ? 3 : spo2 <= 85 ? 2 : spo2 <= 87 ? 1 : 0;
  }

  @Fact
  int oxygenScore(boolean onOxygen) {
    return onOxygen ? 2 : 0;
  }

  @Fact
  int sbpScore(double systolicBp) {
    if (systolicBp > 219) {
      return 3;
    }
    return systolicBp <= 90 ? 3 : systolicBp <= 100 ? 2 : systolicBp <= 110 ? 1 : 0;
  }

  @Fact
  int pulseScore(double pulse) {
    if (pulse <= 50) {
      return pulse <= 40 ? 3 : 1;
    }
    return pulse <= 90 ? 0 : pulse <= 110 ? 1 : pulse <= 130 ? 2 : 3;
  }

  @Fact
  int acvpuScore(Consciousness consciousness) {
    return consciousness == Consciousness.A ? 0 : 3;
  }

  @Fact
  int tempScore(double temperature) {
    if (temperature <= 36) {
      return temperature <= 35 ? 3 : 1;
    }
    return temperature <= 38 ? 0 : temperature <= 39 ? 1 : 2;
  }

  @Fact
  News2 news2(
      int rrScore,
      int spo2Score,
      int oxygenScore,
      int sbpScore,
      int pulseScore,
      int acvpuScore,
      int tempScore) {
    Map<String, Integer> scores =
        Map.of(
            "respiration", rrScore,
            "spo2", spo2Score,
            "oxygen", oxygenScore,
            "pressure", sbpScore,
            "pulse", pulseScore,
            "consciousness", acvpuScore,
            "temperature", tempScore);
    return new News2(
        scores.values().stream().mapToInt(Integer::intValue).sum(),
        scores.keySet().stream().filter(name -> scores.get(name) == 3).sorted().toList());
  }

  @Fact
  int qsofa(double respRate, Consciousness consciousness, double systolicBp) {
    return (respRate >= 22 ? 1 : 0)
        + (consciousness != Consciousness.A ? 1 : 0)
        + (systolicBp <= 100 ? 1 : 0);
  }

  @Fact
  boolean lactateHigh(double lactate) {
    return lactate >= 2.0;
  }

  @Check(hard = true, then = @Then(question = "escalation", answer = "emergency"))
  boolean spo2NotCritical(double spo2) {
    return spo2 >= 85;
  }

  @Check(hard = true, then = @Then(question = "escalation", answer = "emergency"))
  boolean notShocked(double systolicBp, Consciousness consciousness) {
    return systolicBp >= 90 || consciousness == Consciousness.A;
  }

  @Rule(requires = {"spo2NotCritical", "notShocked"})
  Escalation escalation(News2 news2, int qsofa) {
    if (news2.band() == Band.HIGH) {
      return Escalation.EMERGENCY;
    }
    return news2.band() != Band.LOW || qsofa >= 2 ? Escalation.URGENT_REVIEW : Escalation.ROUTINE;
  }

  @Rule
  Band news2Band(News2 news2) {
    return news2.band();
  }

  @Rule
  boolean sepsisScreen(int qsofa, boolean lactateHigh) {
    return qsofa >= 2 || (qsofa == 1 && lactateHigh);
  }
}
