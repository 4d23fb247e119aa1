package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.mutants.MutantOperandText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * The constants that have another value. The compiler copies one to wherever it is used, and
 * computes with it, so its edit shows as hunks in lines that nobody has touched.
 */
final class EditedConstants {
  record Constant(ClassNode type, FieldNode old, FieldNode now) {}

  /** How far above a method's first instruction its head is looked for. */
  private static final int MAX_LEFT_OUT = 10;

  private final BuildSources then;
  private final BuildSources today;
  private final ToIntFunction<Constant> declaringLine;
  private final List<Constant> all = new ArrayList<>();

  EditedConstants(BuildSources then, BuildSources today, ToIntFunction<Constant> declaringLine) {
    this.then = then;
    this.today = today;
    this.declaringLine = declaringLine;
  }

  void add(Constant constant) {
    all.add(constant);
  }

  /** Returns the constant whose edit made a hunk, if the sources tell that it is only one. */
  Optional<Constant> behind(MethodDifference code, Segment hunk) {
    if (all.isEmpty()) {
      return Optional.empty();
    }
    var old = new HunkText(code, hunk, Side.OLD);
    var now = new HunkText(code, hunk, Side.NEW);
    String file = ClassTrees.sourceOf(code.now.type);
    var statement = SourceStatement.around(today.lines(file), now.line());
    List<Constant> named = namedIn(statement);
    List<Constant> copied =
        named.stream()
            .filter(it -> it.old.value.equals(old.constant()))
            .filter(it -> String.valueOf(it.now.value).equals(String.valueOf(now.constant())))
            .toList();
    if (!copied.isEmpty()) {
      return atItsPlace(copied, statement, code.now, hunk.newFrom()).map(this::origin);
    }
    List<String> before = then.lines(file);
    boolean untouched =
        before.isEmpty()
            ? named.stream().anyMatch(it -> explains(it, code, hunk))
                || (now.constant() instanceof Number && !hasLiteral(statement, now.word()))
            : statement.isAlsoIn(before)
                && SourceStatement.around(before, old.line()).isAlsoIn(statement.file());
    if (!untouched) {
      return Optional.empty();
    }
    return only(named.isEmpty() && !before.isEmpty() ? flagsAbove(statement, code.now) : named);
  }

  private List<Constant> namedIn(SourceStatement statement) {
    List<String> tokens = statement.tokens();
    return all.stream().filter(it -> isNamed(it, tokens, statement.file())).toList();
  }

  /** Another class may have a constant of the same name. */
  private static boolean isNamed(Constant constant, List<String> tokens, List<String> file) {
    String type = constant.type.name.replaceFirst(".*[/$]", "");
    return IntStream.range(0, tokens.size())
        .filter(i -> tokens.get(i).equals(constant.now.name))
        .anyMatch(
            i ->
                (i >= 2 && tokens.get(i - 1).equals(".") && !tokens.get(i - 2).equals("this"))
                    ? tokens.get(i - 2).equals(type)
                    : file.stream().anyMatch(line -> line.contains(type)));
  }

  /** Tells apart constants and literals of one value, by their order in the statement. */
  private static Optional<Constant> atItsPlace(
      List<Constant> alike, SourceStatement statement, MethodCode code, int at) {
    Object value = Instructions.constant(code.code.get(at));
    String literal = value == null ? "" : MutantOperandText.literal(value);
    List<String> names = alike.stream().map(it -> it.now.name).toList();
    List<String> written =
        statement.tokens().stream()
            .filter(token -> names.contains(token) || new SourceLine(token).has(literal))
            .toList();
    List<Integer> compiled =
        IntStream.range(0, code.size())
            .filter(i -> code.line(i) >= statement.first() && code.line(i) <= statement.last())
            .filter(i -> Objects.equals(value, Instructions.constant(code.code.get(i))))
            .boxed()
            .toList();
    if (written.size() != compiled.size() || !compiled.contains(at)) {
      return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
    }
    String name = written.get(compiled.indexOf(at));
    return alike.stream().filter(it -> it.now.name.equals(name)).findFirst();
  }

  /** Whether each side of a hunk has that side's value, alone or within a text. */
  private static boolean explains(Constant constant, MethodDifference code, Segment hunk) {
    return has(code.old, hunk.oldFrom(), hunk.oldTo(), constant.old.value)
        && has(code.now, hunk.newFrom(), hunk.newTo(), constant.now.value);
  }

  /** A comparison with 0 has no constant. */
  private static boolean has(MethodCode code, int from, int to, Object value) {
    return IntStream.range(from, to)
        .anyMatch(
            i ->
                value.equals(Instructions.constant(code.code.get(i)))
                    || (value instanceof String text && code.token(i).contains(text))
                    || (value.equals(0) && Instructions.isConditionalJump(code.code.get(i))));
  }

  private static boolean hasLiteral(SourceStatement statement, String literal) {
    return new SourceLine(statement.toString()).has(literal);
  }

  /** The compiler leaves out the block that a constant turns off, and the condition too. */
  private List<Constant> flagsAbove(SourceStatement statement, MethodCode code) {
    int start = Math.min(statement.first(), code.line(0));
    while (start > 1
        && !statement.file().get(start - 2).contains(code.method.name + "(")
        && code.line(0) - start < MAX_LEFT_OUT) {
      start--;
    }
    return namedIn(new SourceStatement(statement.file(), start - 1, statement.last())).stream()
        .filter(it -> it.now.desc.equals("Z"))
        .toList();
  }

  private Optional<Constant> only(List<Constant> candidates) {
    List<Constant> origins = candidates.stream().map(this::origin).distinct().toList();
    return origins.size() == 1 ? Optional.of(origins.get(0)) : Optional.empty();
  }

  /** Follows a constant that is computed from another to the one that was edited. */
  private Constant origin(Constant constant) {
    var seen = new ArrayList<>(List.of(constant));
    for (Constant last = constant; ; seen.add(last)) {
      String file = ClassTrees.sourceOf(last.type);
      var declaration = SourceStatement.around(today.lines(file), declaringLine.applyAsInt(last));
      var used = new ArrayList<>(namedIn(declaration));
      used.removeAll(seen);
      List<String> before = then.lines(file);
      if (used.size() != 1 || !(before.isEmpty() || declaration.isAlsoIn(before))) {
        return last;
      }
      last = used.get(0);
    }
  }
}
