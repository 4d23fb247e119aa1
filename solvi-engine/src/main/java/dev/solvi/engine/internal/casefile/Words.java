package dev.solvi.engine.internal.casefile;

import dev.solvi.Safeguard;
import java.util.Locale;
import java.util.Set;

/** Spells statuses and safeguards as case files and reports do. */
public final class Words {
  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String of(Set<Safeguard> safeguards) {
    return safeguards.stream().sorted().map(Words::of).toList().toString();
  }
}
