package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the input or question, or the member of one, that a column's name stands for.
 *
 * @param allInputs the names of a column that has all inputs, and of the prefix of a column with
 *     one
 * @param allAnswers the same for the answers
 */
record ColumnResolver(
    Map<String, JavaType> inputs,
    Map<String, JavaType> questions,
    List<String> allInputs,
    List<String> allAnswers)
    implements HeaderCriteria {
  ColumnResolver(Map<String, JavaType> inputs, Map<String, JavaType> questions) {
    this(inputs, questions, List.of(), List.of());
  }

  /** In a path, the elements of a list. No name in a header is empty. */
  static final String EACH = "";

  private static final JavaType UNKNOWN = Types.of(Object.class);

  /** A place in the state or the answers, spelt as in the code, and the type that belongs there. */
  record Target(List<String> path, JavaType type) {}

  /** Whether the subject takes a map, so that any name may be an input. */
  @Override
  public boolean acceptsAnyName() {
    return inputs.isEmpty();
  }

  /** Whether the name comes from the code, which data and titles seldom do. */
  @Override
  public boolean knows(String name) {
    return question(name) != null || (!acceptsAnyName() && input(name) != null);
  }

  @Override
  public boolean isRequiredKind(String name) {
    return input(name) != null;
  }

  /** Returns the input that the code declares under this very name, or null. */
  @Nullable Target declared(String name) {
    return member(name, inputs, BeanProperties::inputs, 0);
  }

  @Nullable Target input(String name) {
    String bare = without(name, "state");
    if (acceptsAnyName()) {
      boolean taken = without(name, "answers", "expected") != null || question(name) != null;
      return taken || name.isEmpty() ? null : untyped(bare == null ? name : bare);
    }
    Target target = declared(name);
    target = target != null || bare == null ? target : declared(bare);
    return target != null || member(name, questions, BeanProperties::outputs, 0) != null
        ? target
        : within(allInputs, name, inputs, BeanProperties::inputs);
  }

  @Nullable Target question(String name) {
    String bare = without(name, "answers", "expected");
    Target target = member(name, questions, BeanProperties::outputs, 0);
    target =
        target != null || bare == null
            ? target
            : member(bare, questions, BeanProperties::outputs, 0);
    if (target != null || questions.isEmpty() || declared(name) != null) {
      return target;
    }
    return within(allAnswers, name, questions, BeanProperties::outputs);
  }

  /** Whether a name says by its prefix that it is an answer. */
  boolean isMarkedAsAnAnswer(String name) {
    return without(name, "answers", "expected") != null;
  }

  /**
   * Returns the place of an answer that the code does not give, inside one that it does or alone.
   */
  List<String> formerAnswer(String name) {
    for (int dot = name.lastIndexOf('.'); dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
      Target parent = question(name.substring(0, dot));
      if (parent != null && !parent.path().contains(EACH)) {
        return Stream.concat(parent.path().stream(), Stream.of(name.substring(dot + 1))).toList();
      }
    }
    return List.of(requireNonNullElse(without(name, "answers", "expected"), name));
  }

  /** Returns the whole that a name stands for, with an empty path, or a member of it. */
  private static @Nullable Target within(
      List<String> wholes,
      String name,
      Map<String, JavaType> members,
      Function<JavaType, Map<String, JavaType>> shape) {
    String bare = without(name, wholes.stream().map(Names::key).toArray(String[]::new));
    if (bare != null) {
      return member(bare, members, shape, 0);
    }
    return Names.withSameKey(name, wholes).isEmpty()
        ? null
        : new Target(List.of(), Types.of(Map.class));
  }

  @Override
  public String noHeader() {
    return "no header names any input; " + wanted();
  }

  @Override
  public String wanted() {
    return acceptsAnyName()
        ? "wanted a row of column names"
        : "wanted columns named " + Names.list(inputs.keySet());
  }

  private static @Nullable String without(String name, String... prefixes) {
    int dot = name.indexOf('.');
    return dot > 0 && Arrays.asList(prefixes).contains(Names.key(name.substring(0, dot)))
        ? name.substring(dot + 1).strip()
        : null;
  }

  private static @Nullable Target member(
      String name,
      Map<String, JavaType> members,
      Function<JavaType, Map<String, JavaType>> shape,
      int depth) {
    String whole = Names.match(name, members.keySet());
    if (whole != null) {
      return new Target(List.of(whole), requireNonNull(members.get(whole)));
    }
    // The code's own names may have dots, so any dot may be the one that nests.
    int dot = name.indexOf('.');
    for (int n = depth; dot > 0 && n < JsonReader.MAX_DEPTH; n++) {
      String head = Names.match(name.substring(0, dot), members.keySet());
      Target rest =
          head == null
              ? null
              : inside(requireNonNull(members.get(head)), name.substring(dot + 1), shape, n + 1);
      if (head != null && rest != null) {
        return under(head, rest);
      }
      dot = name.indexOf('.', dot + 1);
    }
    return null;
  }

  private static @Nullable Target inside(
      JavaType declared, String name, Function<JavaType, Map<String, JavaType>> shape, int depth) {
    JavaType type = Types.withoutOptional(declared);
    if ((type.isCollectionLikeType() || type.isArrayType()) && depth < JsonReader.MAX_DEPTH) {
      Target each = inside(type.getContentType(), name, shape, depth + 1);
      return each == null ? null : under(EACH, each);
    }
    JavaType content = type.isMapLikeType() ? type.getContentType() : type;
    if (content.isJavaLangObject() || content.isTypeOrSubTypeOf(JsonNode.class)) {
      return untyped(name);
    } else if (!type.isMapLikeType()) {
      return member(name, shape.apply(type), shape, depth);
    }
    int dot = name.indexOf('.');
    if (name.isEmpty() || dot == 0) {
      return name.isEmpty() ? null : new Target(List.of(name), content);
    } else if (dot < 0 || !BeanProperties.hasMembers(Types.withoutOptional(content))) {
      return new Target(List.of(name), content);
    }
    Target rest = inside(content, name.substring(dot + 1), shape, depth + 1);
    return rest == null ? null : under(name.substring(0, dot), rest);
  }

  /** Returns the place that the dots of a name spell, of unknown type. */
  static Target untyped(String name) {
    List<String> path = List.of(name.split("\\.", JsonReader.MAX_DEPTH));
    return new Target(path.contains("") ? List.of(name) : path, UNKNOWN);
  }

  private static Target under(String head, Target rest) {
    return new Target(Stream.concat(Stream.of(head), rest.path().stream()).toList(), rest.type());
  }
}
