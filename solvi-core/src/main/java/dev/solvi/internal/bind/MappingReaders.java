package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a mapping's readers, which are slow to make. Thread-safe. */
final class MappingReaders {
  final JsonMapping mapping;
  private final Map<JavaType, Binder.Reader> own = new ConcurrentHashMap<>();
  private final Map<JavaType, Binder.Reader> standard = new ConcurrentHashMap<>();

  MappingReaders(JsonMapping mapping) {
    this.mapping = mapping;
  }

  /** The speller is this mapping, or the standard one for a value that has just one spelling. */
  Binder.Reader of(JsonMapping speller, JavaType type) {
    Map<JavaType, Binder.Reader> readers = speller.isStandard() ? standard : own;
    Binder.Reader known = readers.get(type);
    return known != null ? known : readers.computeIfAbsent(type, speller::reader);
  }
}
