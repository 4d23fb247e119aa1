package dev.solvi.engine.internal.model;

import dev.solvi.Safeguard;
import java.util.Locale;
import java.util.Set;

/** Spells statuses and safeguards as case files and reports do. */
public final class EnumWords {
  private EnumWords() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static String of(Set<Safeguard> safeguards) {
    return safeguards.stream().sorted().map(EnumWords::of).toList().toString();
  }
}
