package dev.solvi.engine.internal.edits;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.mutants.MutantOperandText;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Lists what a declaration says that running code can see, as small texts that can be compared and
 * shown: one for each value of an annotation, such as {@code @Then(answer = "decline")}.
 */
final class Declarations {
  private Declarations() {}

  static List<String> of(ClassNode type) {
    var facts = new ArrayList<String>();
    add(type.visibleAnnotations, facts);
    facts.add(Modifier.toString(type.access & ~Opcodes.ACC_SUPER) + " class");
    facts.add("extends " + MutantOperandText.simpleName(String.valueOf(type.superName)));
    type.interfaces.forEach(name -> facts.add("implements " + MutantOperandText.simpleName(name)));
    if (type.recordComponents != null) {
      facts.add(
          type.recordComponents.stream()
              .map(part -> simple(Type.getType(part.descriptor)) + " " + part.name)
              .collect(joining(", ", MutantOperandText.simpleName(type.name) + "(", ")")));
    }
    return facts;
  }

  static List<String> of(FieldNode field) {
    var facts = new ArrayList<String>();
    add(field.visibleAnnotations, facts);
    facts.add(
        (Modifier.toString(field.access) + " " + simple(Type.getType(field.desc))).strip()
            + " "
            + field.name);
    if (field.value != null) {
      String value =
          field.desc.equals("Z")
              ? String.valueOf(!field.value.equals(0))
              : MutantOperandText.literal(field.value);
      facts.add(field.name + " = " + value);
    }
    return facts;
  }

  /** Frameworks and catalogs bind parameters by name, so their names count. */
  static List<String> of(ClassNode type, MethodNode method) {
    var facts = new ArrayList<String>();
    add(method.visibleAnnotations, facts);
    Stream.ofNullable(method.visibleParameterAnnotations)
        .flatMap(Stream::of)
        .forEach(annotations -> add(annotations, facts));
    if (method.annotationDefault != null) {
      add("default", method.name, method.annotationDefault, facts);
    }
    facts.add(Modifier.toString(method.access & Modifier.methodModifiers()));
    facts.add(signature(type, method));
    return facts;
  }

  static String signature(ClassNode type, MethodNode method) {
    String name =
        method.name.equals("<init>") ? MutantOperandText.simpleName(type.name) : method.name;
    return MethodCode.parametersOf(type, method).stream()
        .filter(parameter -> !parameter.name().equals("this"))
        .map(parameter -> (simple(parameter.type()) + " " + parameter.name()).strip())
        .collect(joining(", ", name + "(", ")"));
  }

  static boolean has(@Nullable List<AnnotationNode> annotations) {
    return annotations != null
        && annotations.stream().anyMatch(it -> !it.desc.equals("Lkotlin/Metadata;"));
  }

  private static void add(@Nullable List<AnnotationNode> annotations, List<String> facts) {
    for (AnnotationNode each : annotations == null ? List.<AnnotationNode>of() : annotations) {
      String name = "@" + simple(Type.getType(each.desc));
      if (!has(List.of(each))) {
        continue;
      } else if (each.values == null) {
        facts.add(name);
      }
      for (int i = 0; each.values != null && i < each.values.size(); i += 2) {
        add(name, each.values.get(i), each.values.get(i + 1), facts);
      }
    }
  }

  private static void add(String annotation, Object key, Object value, List<String> facts) {
    if (value instanceof AnnotationNode nested) {
      add(List.of(nested), facts);
    } else if (value instanceof List<?> values) {
      values.forEach(each -> add(annotation, key, each, facts));
    } else {
      String text =
          value instanceof String[] constant
              ? constant[1]
              : value instanceof String written
                  ? '"' + written + '"'
                  : value instanceof Type type ? simple(type) + ".class" : value.toString();
      facts.add(annotation + "(" + (key.equals("value") ? "" : key + " = ") + text + ")");
    }
  }

  private static String simple(Type type) {
    return type.getClassName().replaceFirst(".*[.$]", "");
  }
}
