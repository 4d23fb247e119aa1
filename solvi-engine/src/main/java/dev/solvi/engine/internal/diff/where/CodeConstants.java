package dev.solvi.engine.internal.diff.where;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.edits.PlainSettings;
import dev.solvi.engine.internal.edits.Secrets;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.internal.text.TimeParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Gathers the numbers, dates and texts that stand in a system's classes and in the settings. */
final class CodeConstants {
  private static final int MAX_TEXT = 40;

  /** How many instructions may lie between a constant and the jump that compares with it. */
  private static final int MAX_TO_JUMP = 4;

  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^:}]*):([^}]*)}");

  final Thresholds.Builder numbers = new Thresholds.Builder();
  final Thresholds.Builder dates = new Thresholds.Builder();
  final Set<String> texts = new HashSet<>();

  private final Set<String> related;

  private CodeConstants(Set<String> related) {
    this.related = related;
  }

  static CodeConstants in(WhereSurvey.Code code) {
    try {
      var constants = new CodeConstants(RelatedClasses.of(code));
      constants.addSetting("0"); // a comparison with zero has no constant in the bytecode
      for (Path place : Stream.concat(code.earlier().stream(), code.places().stream()).toList()) {
        new BuildPlace(place)
            .forEach((name, content) -> constants.addFile(name, content, code.packages()));
      }
      return constants;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addFile(String name, BuildPlace.Content content, String packages)
      throws IOException {
    if (name.endsWith(".class") && name.startsWith(packages)) {
      addClass(content.read());
    } else if (RuleFiles.isOne(name)) {
      RuleFiles.read(name, content.read())
          .ifPresent(file -> file.constants().forEach(this::addFromRules));
    } else if (!name.startsWith("META-INF/")) {
      PlainSettings.valuesIn(name, content).forEach(this::addSetting);
    }
  }

  private void addFromRules(RuleFile.Constant constant) {
    if (!constant.isNumber()) {
      addText(constant.text());
    } else if (NUMBER.matcher(constant.text()).matches()) {
      numbers.add(
          new BigDecimal(constant.text()),
          constant.text(),
          switch (constant.comparedBy()) {
            case "<", ">=" -> Thresholds.Side.BELOW;
            case ">", "<=" -> Thresholds.Side.ABOVE;
            default -> null;
          });
    }
  }

  private void addClass(byte[] bytes) {
    ClassNode type;
    try {
      type = ClassTrees.read(bytes);
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      return; // no decision can have run it
    }
    boolean whole = related.contains(type.name);
    if (whole) {
      type.fields.forEach(field -> addAnnotations(field.visibleAnnotations));
    }
    for (MethodNode method : type.methods) {
      if (!whole && !setsUp(method)) {
        continue;
      }
      if (method.visibleParameterAnnotations != null) {
        Stream.of(method.visibleParameterAnnotations).forEach(this::addAnnotations);
      }
      addCode(Instructions.of(method));
    }
  }

  /**
   * Whether a method may hand constants to one of the system's classes, as a bean's factory does.
   */
  private boolean setsUp(MethodNode method) {
    return related.contains(Type.getReturnType(method.desc).getInternalName())
        || Instructions.of(method).stream()
            .anyMatch(
                node ->
                    node instanceof MethodInsnNode call
                        && call.name.equals("<init>")
                        && related.contains(call.owner));
  }

  /** An annotation may have the default of a setting. */
  private void addAnnotations(@Nullable List<AnnotationNode> annotations) {
    for (AnnotationNode annotation :
        annotations == null ? List.<AnnotationNode>of() : annotations) {
      for (int i = 1; annotation.values != null && i < annotation.values.size(); i += 2) {
        Object value = annotation.values.get(i);
        (value instanceof List<?> several ? several : List.of(value))
            .forEach(each -> addSetting(each instanceof String text ? text : ""));
      }
    }
  }

  private void addCode(List<AbstractInsnNode> code) {
    for (int i = 0; i < code.size(); i++) {
      AbstractInsnNode node = code.get(i);
      Object constant = Instructions.constant(node);
      if (constant instanceof String text) {
        addText(text);
      }
      if (constant != null && NUMBER.matcher(plain(constant)).matches()) {
        numbers.add(new BigDecimal(plain(constant)), plain(constant), sideComparedAfter(code, i));
      } else if (node.getOpcode() == Opcodes.LOOKUPSWITCH
          || node.getOpcode() == Opcodes.TABLESWITCH) {
        Instructions.cases(node).keySet().forEach(key -> addSetting(key.toString()));
      } else if (i >= 3
          && node instanceof MethodInsnNode call
          && call.name.equals("of")
          && call.desc.equals("(III)Ljava/time/LocalDate;")
          && Instructions.constant(code.get(i - 3)) instanceof Integer year
          && Instructions.constant(code.get(i - 2)) instanceof Integer month
          && Instructions.constant(code.get(i - 1)) instanceof Integer day) {
        addDate(year, month, day);
      }
    }
  }

  private static String plain(Object constant) {
    return (constant instanceof Double || constant instanceof Float)
            && Double.isFinite(((Number) constant).doubleValue())
        ? new BigDecimal(constant.toString()).stripTrailingZeros().toPlainString()
        : constant.toString();
  }

  private static Thresholds.@Nullable Side sideComparedAfter(List<AbstractInsnNode> code, int at) {
    for (int i = at + 1; i < code.size() && i <= at + MAX_TO_JUMP; i++) {
      switch (code.get(i).getOpcode()) {
        case Opcodes.IFLT, Opcodes.IFGE, Opcodes.IF_ICMPLT, Opcodes.IF_ICMPGE -> {
          return Thresholds.Side.BELOW;
        }
        case Opcodes.IFGT, Opcodes.IFLE, Opcodes.IF_ICMPGT, Opcodes.IF_ICMPLE -> {
          return Thresholds.Side.ABOVE;
        }
        default -> {
          if (Instructions.constant(code.get(i)) != null) {
            return null;
          }
        }
      }
    }
    return null;
  }

  private void addSetting(String setting) {
    Matcher placeholder = PLACEHOLDER.matcher(setting);
    boolean isDefault = placeholder.matches() && !Secrets.mayBeIn(placeholder.group(1));
    String value = isDefault ? placeholder.group(2) : setting;
    addText(value);
    if (NUMBER.matcher(value).matches()) {
      numbers.add(new BigDecimal(value), value, null);
    }
  }

  private void addText(String text) {
    if (mayBeShown(text)) {
      texts.add(text);
    }
    LocalDate date = TimeParser.plainDate(text);
    if (date != null) {
      dates.add(BigDecimal.valueOf(date.toEpochDay()), text, null);
    }
  }

  static boolean mayBeShown(String text) {
    return text.length() <= MAX_TEXT && !Secrets.mayBeInCode('"' + text + '"', "");
  }

  private void addDate(int year, int month, int day) {
    try {
      addText(LocalDate.of(year, month, day).toString());
    } catch (DateTimeException noSuchDay) {
      // The code would throw, so nothing is compared with it.
    }
  }
}
