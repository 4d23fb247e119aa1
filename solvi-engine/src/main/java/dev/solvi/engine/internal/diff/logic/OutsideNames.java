package dev.solvi.engine.internal.diff.logic;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The texts by which classes and resources may name a file or an environment variable. A name that
 * is computed is known by its start.
 */
final class OutsideNames {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(?:env\\.)?([\\w.-]+)[:}]");
  private static final Pattern FILE_URL = Pattern.compile("file:([\\w./-]+)");
  private static final Pattern SETTINGS = Pattern.compile(".*\\.(properties|ya?ml|conf|toml)");
  private static final Pattern VALUE = Pattern.compile("[=:-]\\s*[\"']?([\\w./-]+)");
  private static final Pattern USES_FILES = Pattern.compile("java/(nio/file/|io/File)");

  /** What comes before the first part that a concatenation or a format fills in. */
  private static final Pattern START = Pattern.compile("[\\w.][\\w ./-]{2,200}");

  private final Set<String> paths = new HashSet<>();
  private final Set<String> variables = new HashSet<>();

  /** Names and starts of names, however they are spelt, as Spring matches them. */
  private final Set<String> looseVariables = new HashSet<>();

  private final Set<String> variablePrefixes = new HashSet<>();

  /** Takes a class, with its bytes as a text. */
  void addClass(ClassNode type, String content) {
    addPlaceholders(content);
    boolean usesFiles = USES_FILES.matcher(content).find();
    boolean readsVariables = content.contains("getenv");
    for (String text : textsOf(type)) {
      addPath(text, usesFiles);
      String start = text.split("[\u0001%]", 2)[0];
      if (readsVariables) {
        variables.add(text);
      }
      if (start.matches("[A-Z\\d]+_[A-Z\\d_]*")) {
        (start.equals(text) && !text.endsWith("_") ? variables : variablePrefixes).add(start);
      }
    }
    for (AnnotationNode annotation :
        type.visibleAnnotations == null ? List.<AnnotationNode>of() : type.visibleAnnotations) {
      if (annotation.desc.endsWith("/ConfigurationProperties;") && annotation.values != null) {
        String prefix = String.valueOf(annotation.values.get(1)).toUpperCase(Locale.ROOT);
        variablePrefixes.add(prefix.replace("-", "").replace('.', '_') + "_");
        variablePrefixes.add(prefix.replaceAll("[.-]", "_") + "_");
      }
    }
  }

  private static List<String> textsOf(ClassNode type) {
    var constants = new ArrayList<Object>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof LdcInsnNode load) {
          constants.add(load.cst);
        } else if (instruction instanceof InvokeDynamicInsnNode concatenation) {
          constants.addAll(List.of(concatenation.bsmArgs));
        }
      }
    }
    return constants.stream().filter(String.class::isInstance).map(String.class::cast).toList();
  }

  void addResource(String name, String content) {
    addPlaceholders(content);
    if (SETTINGS.matcher(name).matches()) {
      VALUE.matcher(content).results().forEach(value -> addPath(value.group(1), false));
    }
  }

  private void addPlaceholders(String content) {
    FILE_URL.matcher(content).results().forEach(url -> addPath(url.group(1), true));
    for (var found = PLACEHOLDER.matcher(content); found.find(); ) {
      variables.add(found.group(1));
      looseVariables.add(loosely(found.group(1)));
    }
  }

  /** Takes a text, of which a mere word counts only where files are known to be read. */
  void addPath(String text, boolean evenAWord) {
    var start = START.matcher(text.replaceFirst("^file:", ""));
    if (start.lookingAt() && (evenAWord || start.group().matches(".*[./].*"))) {
      paths.add(start.group());
    }
  }

  private static String loosely(String name) {
    return name.replaceAll("[._-]", "").toLowerCase(Locale.ROOT);
  }

  /** Returns what the paths of the files may start with, as seen from the module's folder. */
  Set<String> paths() {
    return paths;
  }

  /** A name of one word, such as USER, counts only where it is plainly that of a variable. */
  boolean hasVariable(String name) {
    return variables.contains(name)
        || (name.contains("_") && looseVariables.contains(loosely(name)))
        || variablePrefixes.stream().anyMatch(name::startsWith);
  }
}
