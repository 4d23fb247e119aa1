package dev.solvi.internal.diff;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.ArgumentSnapshot;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.WriteCondition;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The keys and texts that stand in a subject's code, and so are nobody's data: its literals, and
 * the names of its types with their properties and constants. Any other key or text may be a
 * customer's, whatever it looks like and whatever type stands in its place today. Immutable.
 */
public final class CodeVocabulary {
  /** The keys that solvi itself gives to the parts of an outcome. */
  private static final Set<String> OWN_KEYS =
      Set.of(
          MethodAnswers.THROWS,
          MethodAnswers.EXCEPTION,
          MethodAnswers.ARGUMENTS,
          MethodAnswers.WRITES,
          MethodAnswers.CHANGED,
          WriteCondition.ORDER,
          WriteCondition.OVERLOAD,
          WriteCondition.TRANSACTION,
          ArgumentSnapshot.ADDED,
          ArgumentSnapshot.TAKEN_OUT,
          ReservedKeys.LAZY,
          ReservedKeys.ID,
          MethodAnswers.RESULT,
          ReservedKeys.VARIANT,
          ReservedKeys.VALUE,
          ReservedKeys.REF,
          ReservedKeys.OPAQUE,
          "cause",
          "message");

  private static final ClassValue<TypeVocabulary> WORDS =
      new ClassValue<>() {
        @Override
        protected TypeVocabulary computeValue(Class<?> type) {
          return TypeVocabulary.reachableFrom(type);
        }
      };

  private final Set<String> literals;
  private final Set<String> nameKeys;
  private final List<TypeVocabulary> types;

  private CodeVocabulary(Set<String> literals, Set<String> nameKeys, List<TypeVocabulary> types) {
    this.literals = literals;
    this.nameKeys = nameKeys;
    this.types = types;
  }

  /**
   * Returns the vocabulary of a subject.
   *
   * @param names those of its inputs and questions
   * @param types those that it takes, gives or creates
   */
  public static CodeVocabulary of(
      Set<String> literals, Collection<String> names, Collection<JavaType> types) {
    var classes = new HashSet<Class<?>>();
    types.forEach(type -> TypeVocabulary.addClassesOf(type, classes));
    return new CodeVocabulary(
            literals, names.stream().map(Names::key).collect(Collectors.toSet()), List.of())
        .with(classes);
  }

  /** Adds the words of further classes, such as that of an exception. */
  public CodeVocabulary with(Collection<? extends Class<?>> classes) {
    CodeVocabulary all = this;
    for (Class<?> type : classes) {
      all = all.with(type);
    }
    return all;
  }

  private CodeVocabulary with(Class<?> type) {
    TypeVocabulary words = WORDS.get(type);
    if (words.isEmpty() || types.contains(words)) {
      return this;
    }
    var more = new ArrayList<>(types);
    more.add(words);
    return new CodeVocabulary(literals, nameKeys, more);
  }

  /** Adds the words of the classes and enums that a value of the code was made of. */
  public CodeVocabulary withTypesOf(JsonNode value) {
    Object source =
        value instanceof TypedText text
            ? text.source()
            : value instanceof BeanNode bean ? bean.source() : null;
    CodeVocabulary all =
        source instanceof Class<?> type
            ? with(type)
            : source instanceof Enum<?> constant ? with(constant.getDeclaringClass()) : this;
    for (JsonNode part : value) {
      all = all.withTypesOf(part);
    }
    return all;
  }

  /**
   * Whether a key stands in the code. A mapper may have spelt a property's name in its own style.
   */
  public boolean hasKey(String key) {
    if (OWN_KEYS.contains(key) || literals.contains(key)) {
      return true;
    }
    String loose = Names.key(key);
    return nameKeys.contains(loose) || types.stream().anyMatch(words -> words.hasKey(loose));
  }

  /**
   * Returns a path with {@code *} for each key that does not stand in the code.
   *
   * @param allowed says of a key's place in the path, counted from 1, that it may be shown anyway
   */
  public ValuePath withoutData(ValuePath path, IntPredicate allowed) {
    ValuePath shown = ValuePath.ROOT;
    for (ValuePath.Segment key : path.segments()) {
      boolean open = hasKey(key.name()) || allowed.test(shown.segments().size() + 1);
      shown = shown.then(open ? key : ValuePath.Segment.ANY);
    }
    return shown;
  }

  /** Returns a value, or a list of values, as the code spells it; null if it may be data. */
  public @Nullable String spell(JsonNode value) {
    if (value.isArray()) {
      var names = new ArrayList<String>();
      value.forEach(element -> names.add(spell(element)));
      return names.contains(null) ? null : names.toString();
    }
    if (value.isBoolean()
        || (value.isTextual()
            && (literals.contains(value.textValue()) || WriteCondition.isOne(value.textValue())))) {
      return value.asText();
    }
    String own = Transition.asOption(value, List.of());
    return own != null || !value.isTextual() ? own : constantLike(value.textValue());
  }

  /** Returns the constant that is spelt just so, or else the first that is spelt much like it. */
  private @Nullable String constantLike(String text) {
    String key = Names.key(text);
    String first = null;
    for (TypeVocabulary words : types) {
      for (String name : words.constantsWithKey(key)) {
        if (name.equals(text)) {
          return name;
        }
        first = first == null || name.compareTo(first) < 0 ? name : first;
      }
    }
    return first;
  }
}
