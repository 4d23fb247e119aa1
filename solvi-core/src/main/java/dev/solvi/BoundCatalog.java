package dev.solvi;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.NameIndex;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A plan joined to the instance that it calls and the binder that reads and writes its values. */
final class BoundCatalog {
  private final Object catalog;
  private final Plan plan;
  private final Binder binder;
  private final List<Binder.Reader> inputReaders;
  private final List<Boolean> shareable;
  private final NameIndex inputNames;
  private final Map<JavaType, Binder.Reader> otherReaders = new ConcurrentHashMap<>();

  BoundCatalog(Object catalog, Plan plan, Binder binder) {
    this.catalog = catalog;
    this.plan = plan;
    this.binder = binder;
    List<Part.Parameter> inputs = plan.graph().inputs();
    this.inputReaders =
        inputs.stream().map(input -> binder.reader(Types.withoutOptional(input.type()))).toList();
    this.shareable = inputs.stream().map(input -> Types.isImmutable(input.type())).toList();
    this.inputNames = new NameIndex(inputs.stream().map(Part.Parameter::name).toList());
  }

  Object catalog() {
    return catalog;
  }

  Plan plan() {
    return plan;
  }

  Binder binder() {
    return binder;
  }

  NameIndex inputNames() {
    return inputNames;
  }

  /** Whether the input cannot be changed, so that its readers may share one object. */
  boolean isShareable(int input) {
    return shareable.get(input);
  }

  Binder.Reader inputReader(int input) {
    return inputReaders.get(input);
  }

  @Nullable Object read(JsonNode json, JavaType type) {
    return otherReaders.computeIfAbsent(type, binder::reader).read(json);
  }

  /**
   * Returns a state as JSON. Parts are always fed from this, never from the caller's objects, so a
   * live decision and its replay see the same values.
   */
  JsonNode input(Object state) {
    if (state instanceof String text && text.length() > JsonReader.MAX_BYTES) {
      throw new IllegalArgumentException("the state is larger than 16 MB, which is the limit");
    }
    JsonNode input = state instanceof String text ? JsonReader.parse(text) : binder.write(state);
    if (!input.isObject()) {
      throw new IllegalArgumentException(
          "a state is a map, a record, a bean or a JSON object, not a JSON "
              + input.getNodeType().name().toLowerCase(Locale.ROOT));
    }
    return input;
  }

  /** Pairs a part's value with its JSON. One that has none is recorded by its class alone. */
  PartValue value(@Nullable Object object) {
    if (object == null) {
      return PartValue.NONE;
    }
    try {
      return new PartValue(object, binder.write(object));
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      return new PartValue(
          object,
          TextNode.valueOf("<" + object.getClass().getSimpleName() + ", which has no JSON form>"));
    }
  }
}
