package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a mapping's readers, which are slow to make. Thread-safe. */
final class MappingReaders {
  private record Key(JsonMapping speller, JavaType type) {}

  final JsonMapping mapping;
  private final Map<Key, Binder.Reader> readers = new ConcurrentHashMap<>();

  MappingReaders(JsonMapping mapping) {
    this.mapping = mapping;
  }

  /** The speller is this mapping, or the standard one for a value that has just one spelling. */
  Binder.Reader of(JsonMapping speller, JavaType type) {
    return readers.computeIfAbsent(new Key(speller, type), unused -> speller.reader(type));
  }
}
