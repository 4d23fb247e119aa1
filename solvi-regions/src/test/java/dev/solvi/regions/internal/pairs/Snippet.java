package dev.solvi.regions.internal.pairs;

import static java.util.Collections.singletonMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A piece of generated Java, with other ways to write it: some that mean the same, and some that
 * are meant to differ. In each text, {@code $0} and {@code $1} stand for the parts.
 */
final class Snippet {
  /** A changed text, with values of inputs at which it is meant to differ. */
  record Mutation(String text, Map<String, Object> witness) {}

  final String text;
  final List<Snippet> parts;
  final List<String> refactorings = new ArrayList<>();
  final List<Mutation> mutations = new ArrayList<>();

  /** The type of an expression that can move into a helper class, or else null. */
  String type;

  boolean isInHelper;

  Snippet(String text, Snippet... parts) {
    this.text = text;
    this.parts = List.of(parts);
  }

  Snippet sameAs(String... texts) {
    refactorings.addAll(List.of(texts));
    return this;
  }

  Snippet unlike(String text) {
    mutations.add(new Mutation(text, Map.of()));
    return this;
  }

  /** Adds a mutation that shows where the input has the value, which may be null. */
  Snippet unlike(String text, String input, Object value) {
    mutations.add(new Mutation(text, singletonMap(input, value)));
    return this;
  }

  Stream<Snippet> withAllParts() {
    return Stream.concat(Stream.of(this), parts.stream().flatMap(Snippet::withAllParts));
  }
}
