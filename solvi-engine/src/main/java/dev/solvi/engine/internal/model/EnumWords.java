package dev.solvi.engine.internal.model;

import dev.solvi.Safeguard;
import dev.solvi.internal.json.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Spells statuses and safeguards as case files and reports do. */
public final class EnumWords {
  private EnumWords() {}

  /** Returns the constant that a word spells, or throws what is made of the advice on it. */
  public static <E extends Enum<E>> E parse(
      String written, E[] constants, Function<String, RuntimeException> refusal) {
    List<String> words = Arrays.stream(constants).map(EnumWords::of).toList();
    String word = Names.match(written, words);
    if (word == null) {
      throw refusal.apply(Names.advice(written, words));
    }
    return constants[words.indexOf(word)];
  }

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static String of(Set<Safeguard> safeguards) {
    return safeguards.stream().sorted().map(EnumWords::of).toList().toString();
  }
}
