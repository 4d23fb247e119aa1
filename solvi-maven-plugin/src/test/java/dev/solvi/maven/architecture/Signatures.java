package dev.solvi.maven.architecture;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.util.HashSet;
import java.util.Set;

/** What a class shows to code in other packages. */
final class Signatures {
  private Signatures() {}

  static boolean isVisible(JavaClass type) {
    return isOpen(type) && type.getEnclosingClass().map(Signatures::isVisible).orElse(true);
  }

  /** Returns the types in its declaration and its visible members', with their type arguments. */
  static Set<JavaClass> typesIn(JavaClass type) {
    var types = new HashSet<JavaClass>();
    type.getSuperclass().ifPresent(parent -> types.addAll(parent.getAllInvolvedRawTypes()));
    type.getInterfaces().forEach(parent -> types.addAll(parent.getAllInvolvedRawTypes()));
    type.getTypeParameters().forEach(variable -> types.addAll(variable.getAllInvolvedRawTypes()));
    type.getMembers().stream()
        .filter(Signatures::isOpen)
        .forEach(member -> types.addAll(member.getAllInvolvedRawTypes()));
    type.getCodeUnits().stream()
        .filter(Signatures::isOpen)
        .forEach(code -> types.addAll(code.getExceptionTypes()));
    return types;
  }

  private static boolean isOpen(HasModifiers element) {
    return element.getModifiers().contains(JavaModifier.PUBLIC)
        || element.getModifiers().contains(JavaModifier.PROTECTED);
  }
}
