package dev.solvi.regions.internal.input;

import dev.solvi.internal.bind.Types;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the helper method with which a generated test builds a bean in one expression. */
record BeanFactoryWriter(JavaLiterals literals) {
  String source(Constructor<?> constructor, Set<Member> setters) {
    String type = literals.name(constructor.getDeclaringClass());
    var parameters = new StringJoiner(", ");
    var arguments = new StringJoiner(", ");
    for (Parameter parameter : constructor.getParameters()) {
      parameters.add(
          literals.name(Types.of(parameter.getParameterizedType())) + " " + parameter.getName());
      arguments.add(parameter.getName());
    }
    var body = new StringBuilder("    " + type + " bean = new " + type + "(" + arguments + ");\n");
    for (Member setter : setters) {
      literals.requireVisible(setter);
      String property = setter.getName().replaceFirst("^set(?=\\p{Lu})", "");
      String value = "the" + Character.toUpperCase(property.charAt(0)) + property.substring(1);
      Type declared =
          setter instanceof Method method
              ? method.getGenericParameterTypes()[0]
              : ((Field) setter).getGenericType();
      parameters.add(literals.name(Types.of(declared)) + " " + value);
      body.append("    bean.")
          .append(setter.getName())
          .append(setter instanceof Method ? "(" + value + ");\n" : " = " + value + ";\n");
    }
    return "  private static %s new%s(%s) {\n%s    return bean;\n  }\n"
        .formatted(type, constructor.getDeclaringClass().getSimpleName(), parameters, body);
  }
}
