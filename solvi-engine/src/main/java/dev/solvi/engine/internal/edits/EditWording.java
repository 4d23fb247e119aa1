package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.mutants.MutantOperandText;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Says where each kind of edit to a class is, and what it is. Not thread-safe. */
final class EditWording {
  private static final String BUILDER_DEFAULT = "$default$";

  private final BuildSources then;
  private final BuildSources today;
  private final EditedConstants constants;

  EditWording(BuildSources then, BuildSources today) {
    this.then = then;
    this.today = today;
    this.constants = new EditedConstants(then, today, it -> lineOfField(it.type(), it.now().name));
  }

  void noteConstant(ClassNode type, FieldNode old, FieldNode now) {
    constants.add(new EditedConstants.Constant(type, old, now));
  }

  EditText ofHunk(MethodDifference code, Segment hunk) {
    EditedConstants.Constant constant = constants.behind(code, hunk).orElse(null);
    if (constant != null) {
      return ofField(
          constant.type(),
          constant.now().name,
          Declarations.of(constant.old()),
          Declarations.of(constant.now()));
    }
    String file = ClassTrees.sourceOf(code.now.type);
    var old = new HunkText(code, hunk, Side.OLD);
    var now = new HunkText(code, hunk, Side.NEW);
    List<String> before = then.lines(ClassTrees.sourceOf(code.old.type));
    List<String> lines = today.lines(file);
    EditText text =
        new CaseLabels(before, lines)
            .of(code, hunk)
            .or(() -> EnumOrder.of(code, hunk))
            .or(() -> ofBuilderDefault(code, old, now))
            .orElseGet(() -> new HunkWording(file, old, now, before, lines).text());
    // A line of a text block has no quotes, and the name of a value may be lines above it.
    String compiled = old.word() + " " + now.word();
    String context =
        String.join(
            " ",
            SourceStatement.around(lines, now.line())
                .upTo(Math.max(now.line(), text.line()))
                .toString(),
            SourceStatement.around(before, old.line()).upTo(old.line()).toString(),
            old.expression(old.tail(), false),
            now.expression(now.tail(), false));
    return Secrets.mayBeInCode(text.words() + " " + compiled, context)
        ? EditText.of(file, text.line(), "", "")
        : text;
  }

  /** Lombok moves a field's initial value into a method, which has the line of an annotation. */
  private Optional<EditText> ofBuilderDefault(MethodDifference code, HunkText old, HunkText now) {
    if (!code.now.method.name.startsWith(BUILDER_DEFAULT)) {
      return Optional.empty();
    }
    String field = code.now.method.name.substring(BUILDER_DEFAULT.length());
    int tail = Math.max(old.tail(), now.tail());
    return Optional.of(
        EditText.of(
            ClassTrees.sourceOf(code.now.type),
            lineOfField(code.now.type, field),
            field + " = " + old.expression(tail, false).replaceFirst("^return ", ""),
            field + " = " + now.expression(tail, false).replaceFirst("^return ", "")));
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
    int line = after.isEmpty() ? 0 : lineOfField(type, name);
    return ofFacts(ClassTrees.sourceOf(type), line, name, before, after);
  }

  private int lineOfField(ClassNode type, String name) {
    String declaration = "[\\w>\\]]\\s+" + Pattern.quote(name) + "\\s*[=;:]";
    return onlyLine(ClassTrees.sourceOf(type), "^(?!\\s*return\\b).*" + declaration);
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
    String context = name + " " + SourceStatement.around(today.lines(file), declared);
    return Secrets.mayBeInCode(was + " " + is, context) || was.equals(is)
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
