package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.mutants.MutantOperandText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Says where each kind of edit to a class is, and what it is. Not thread-safe. */
final class EditWording {
  /** A constant with another value, which the compiler has copied to wherever it is used. */
  private record Constant(ClassNode type, FieldNode old, FieldNode now) {}

  private final BuildSources then;
  private final BuildSources today;
  private final List<Constant> constants = new ArrayList<>();

  EditWording(BuildSources then, BuildSources today) {
    this.then = then;
    this.today = today;
  }

  void noteConstant(ClassNode type, FieldNode old, FieldNode now) {
    constants.add(new Constant(type, old, now));
  }

  EditText ofHunk(MethodDifference code, Segment hunk) {
    String file = ClassTrees.sourceOf(code.now.type);
    var old = new HunkText(code, hunk, Side.OLD);
    var now = new HunkText(code, hunk, Side.NEW);
    List<String> lines = today.lines(file);
    for (Constant constant : constants) {
      if (constant.old.value.equals(old.constant())
          && String.valueOf(constant.now.value).equals(String.valueOf(now.constant()))
          && isUsedFrom(now.line(), lines, constant.now.name)) {
        return ofField(
            constant.type,
            constant.now.name,
            Declarations.of(constant.old),
            Declarations.of(constant.now));
      }
    }
    EditText text =
        new HunkWording(file, old, now, then.lines(ClassTrees.sourceOf(code.old.type)), lines)
            .text();
    String line = HunkWording.lineAt(lines, text.line()).toString().replace("private ", "");
    return text.words().contains("\"") && Secrets.mayBeIn(line + " " + text.words())
        ? EditText.of(file, text.line(), "", "")
        : text;
  }

  private static boolean isUsedFrom(int first, List<String> lines, String name) {
    for (int number = first; number <= lines.size(); number++) {
      SourceLine line = HunkWording.lineAt(lines, number);
      if (line.has(name) || line.endsAStatement()) {
        return line.has(name);
      }
    }
    return false;
  }

  EditText ofMethod(
      ClassNode type, MethodPairing.Pair pair, List<String> before, List<String> after) {
    String file = ClassTrees.sourceOf(type);
    MethodNode method = pair.latest();
    String signature = Declarations.signature(type, method);
    if (pair.now() == null) {
      return EditText.of(file, 0, signature, "");
    }
    List<String> lines = today.lines(file);
    int body = Instructions.firstLine(method);
    String name = Pattern.quote(signature.substring(0, signature.indexOf('(')));
    Pattern declares = Pattern.compile("(?<![.\\w])" + name + "\\s*\\(");
    int line =
        IntStream.iterate(Math.min(body, lines.size()), number -> number > 0, number -> number - 1)
            .filter(number -> declares.matcher(lines.get(number - 1)).find())
            .findFirst()
            .orElse(body);
    return pair.old() == null
        ? EditText.of(file, line, "", signature)
        : ofFacts(file, line, method.name, before, after);
  }

  EditText ofField(ClassNode type, String name, List<String> before, List<String> after) {
    String file = ClassTrees.sourceOf(type);
    String declaration = "[\\w>\\]]\\s+" + Pattern.quote(name) + "\\s*[=;:]";
    int line = after.isEmpty() ? 0 : onlyLine(file, "^(?!\\s*return\\b).*" + declaration);
    return ofFacts(file, line, name, before, after);
  }

  EditText ofClass(ClassNode type, List<String> before, List<String> after) {
    return ofFacts(ClassTrees.sourceOf(type), lineOf(type), "", before, after);
  }

  EditText ofWholeClass(ClassNode type, boolean added) {
    String text = "class " + MutantOperandText.simpleName(type.name);
    return EditText.of(
        ClassTrees.sourceOf(type), added ? lineOf(type) : 0, added ? "" : text, added ? text : "");
  }

  private int lineOf(ClassNode type) {
    String name = Pattern.quote(MutantOperandText.simpleName(type.name));
    return onlyLine(
        ClassTrees.sourceOf(type),
        "^(?!\\s*/?[*/]).*\\b(class|record|enum|interface|object)\\s+" + name + "\\b");
  }

  /** Returns the one line in which a pattern is found, or else 0. */
  private int onlyLine(String file, String pattern) {
    List<String> lines = today.lines(file);
    Pattern wanted = Pattern.compile(pattern);
    int[] found =
        IntStream.range(0, lines.size()).filter(i -> wanted.matcher(lines.get(i)).find()).toArray();
    return found.length == 1 ? found[0] + 1 : 0;
  }

  /** Shows what differs in a declaration, at the line of the annotation if it is one. */
  private EditText ofFacts(
      String file, int declared, String name, List<String> before, List<String> after) {
    String was = String.join(" ", SequenceMatch.without(before, after)).strip();
    List<String> added = SequenceMatch.without(after, before);
    String is = String.join(" ", added).strip();
    int line = declared;
    if (is.startsWith("@")) {
      List<String> tokens = new SourceLine(added.get(0)).tokens;
      int byValue = lineAbove(file, declared, tokens.get(Math.max(1, tokens.size() - 2)));
      int byName = lineAbove(file, declared, tokens.get(1));
      line = byValue > 0 ? byValue : byName > 0 ? byName : declared;
    }
    String label = name.isEmpty() ? "an annotation" : name;
    boolean hasAValue = (was + is).contains("\"");
    return (hasAValue && Secrets.mayBeIn(name + " " + was + " " + is)) || was.equals(is)
        ? EditText.of(file, line, label, label)
        : EditText.of(file, line, was, is);
  }

  /** Looks for a word in a declaration and in the annotations above it; 0 if none has it. */
  private int lineAbove(String file, int declared, String word) {
    List<String> lines = today.lines(file);
    for (int number = Math.min(declared, lines.size()); number > 0; number--) {
      if (number < declared && lines.get(number - 1).matches("\\s*|\\s*}|.*;\\s*")) {
        break;
      } else if (HunkWording.lineAt(lines, number).has(word)) {
        return number;
      }
    }
    return 0;
  }
}
