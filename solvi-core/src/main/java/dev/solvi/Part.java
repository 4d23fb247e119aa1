package dev.solvi;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bytecode.SourceLocations;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * One annotated method, as declared.
 *
 * @param type what its readers get: the return type without {@code Claim} and {@code Optional}
 */
record Part(Kind kind, Method method, List<Parameter> parameters, JavaType type, boolean external) {

  enum Kind {
    PREPARE(Prepare.class),
    FACT(Fact.class),
    CHECK(Check.class),
    RULE(Rule.class);

    final Class<? extends Annotation> annotation;

    Kind(Class<? extends Annotation> annotation) {
      this.annotation = annotation;
    }
  }

  /** A parameter; {@code optional} if the part runs without it. */
  record Parameter(String name, Type declaredType, JavaType type, boolean optional) {
    boolean isClock() {
      return type.hasRawClass(Clock.class);
    }
  }

  String name() {
    return method.getName();
  }

  boolean hard() {
    return kind == Kind.CHECK && method.getAnnotation(Check.class).hard();
  }

  List<Then> then() {
    return kind == Kind.CHECK ? List.of(method.getAnnotation(Check.class).then()) : List.of();
  }

  Rule rule() {
    return method.getAnnotation(Rule.class);
  }

  /** Whether other parts can read it. */
  boolean setsAFact() {
    return kind == Kind.FACT || kind == Kind.CHECK;
  }

  /** Returns a sentence about this part for a {@link CatalogException}. */
  String problem(String text) {
    return name() + " (" + SourceLocations.location(method) + ") " + text;
  }

  /** Returns everything but the code that bears on what the part does, for its fingerprint. */
  String declaration() {
    ArrayNode all =
        Json.array().add(kind.name()).add(name()).add(type.toCanonical()).add(external).add(hard());
    parameters.forEach(
        p -> all.addArray().add(p.name()).add(p.type().toCanonical()).add(p.optional()));
    then().stream()
        .sorted(comparing(then -> Names.key(then.question())))
        .forEach(then -> all.addArray().add(Names.key(then.question())).add(then.answer()));
    if (kind == Kind.RULE && type.getRawClass().isEnum()) {
      all.add(Binder.standard().write(Set.of((Object[]) type.getRawClass().getEnumConstants())));
    }
    if (kind == Kind.RULE) {
      all.add(Json.array(List.of(rule().options())));
      all.add(Json.array(Arrays.stream(rule().requires()).map(Names::key).sorted().toList()));
      all.add(Double.toHexString(rule().threshold()));
    }
    return JsonWriter.compact(all);
  }
}
