package dev.solvi.engine.internal.mutants;

import dev.solvi.Check;
import dev.solvi.Rule;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The mutations of what a catalog's annotations declare: hard checks, forced answers, limits. */
record AnnotationMutations(
    ClassNode type, MethodNode method, ClassLoader loader, MethodMutation.Sink sink) {
  void addAll() {
    AnnotationNode check = annotation(method, Check.class);
    if (check != null && Objects.equals(value(check, "hard"), true)) {
      add("hard check " + method.name, "soft check", () -> check.values = null);
      List<?> forced = list(check, "then");
      forced.forEach(then -> addForcedAnswer((AnnotationNode) then, forced));
    }
    AnnotationNode rule = annotation(method, Rule.class);
    if (rule != null) {
      List<?> required = list(rule, "requires");
      for (Object name : required) {
        add(method.name + " requires " + name, "not required", () -> required.remove(name));
      }
      if (value(rule, "threshold") instanceof Double threshold && threshold > 0) {
        add("threshold " + threshold, "no threshold", () -> set(rule, "threshold", 0.0));
      }
    }
  }

  private void addForcedAnswer(AnnotationNode then, List<?> among) {
    String question = String.valueOf(value(then, "question"));
    String answer = String.valueOf(value(then, "answer"));
    String written = method.name + " forces " + question + " = " + answer;
    add(written, "not forced", () -> among.remove(then));
    String other = otherAnswer(question, answer);
    if (other != null) {
      add(written, other, () -> set(then, "answer", other));
    }
  }

  private @Nullable String otherAnswer(String question, String answer) {
    for (MethodNode part : type.methods) {
      AnnotationNode rule = annotation(part, Rule.class);
      if (rule != null && Names.key(part.name).equals(Names.key(question))) {
        List<String> options = list(rule, "options").stream().map(Object::toString).toList();
        if (options.isEmpty()) {
          options = ConstantMutations.enumConstants(Type.getReturnType(part.desc), loader);
        }
        if (!options.isEmpty()) {
          return ConstantMutations.after(Names.match(answer, options), options);
        }
      }
    }
    BigDecimal number = JsonReader.decimal(answer);
    return switch (answer.toLowerCase(Locale.ROOT)) {
      case "yes", "true" -> "no";
      case "no", "false" -> "yes";
      default -> number == null ? null : number.add(number.ulp()).toPlainString();
    };
  }

  private void add(String from, String to, Runnable edit) {
    sink.add(Mutant.Kind.CATALOG, Instructions.of(method).get(0), from, to, edit);
  }

  private static @Nullable AnnotationNode annotation(MethodNode method, Class<?> kind) {
    return Stream.ofNullable(method.visibleAnnotations)
        .flatMap(List::stream)
        .filter(annotation -> annotation.desc.equals(kind.descriptorString()))
        .findFirst()
        .orElse(null);
  }

  /** ASM keeps an annotation's names and values alternately in one list. */
  private static @Nullable Object value(AnnotationNode annotation, String name) {
    int index = indexOf(annotation, name);
    return index < 0 ? null : annotation.values.get(index);
  }

  private static void set(AnnotationNode annotation, String name, Object value) {
    annotation.values.set(indexOf(annotation, name), value);
  }

  private static int indexOf(AnnotationNode annotation, String name) {
    for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
      if (annotation.values.get(i).equals(name)) {
        return i + 1;
      }
    }
    return -1;
  }

  private static List<?> list(AnnotationNode annotation, String name) {
    return value(annotation, name) instanceof List<?> list ? list : List.of();
  }
}
