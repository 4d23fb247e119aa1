package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.mutants.MutantOperandText;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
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
    if (before.isEmpty()) {
      boolean folded = now.constant() instanceof Number && !hasLiteral(statement, now.word());
      return only(named.stream().filter(it -> folded || explains(it, code, hunk)).toList());
    }
    boolean recompiled =
        statement.tokens().equals(SourceStatement.around(before, old.line()).tokens())
            && !hunk.isEmpty(Side.OLD)
            && !hunk.isEmpty(Side.NEW)
            && !tokens(code, hunk, Side.OLD).equals(tokens(code, hunk, Side.NEW));
    return only(recompiled ? named : flagsOf(code.now, statement, before));
  }

  private static List<String> tokens(MethodDifference code, Segment hunk, Side side) {
    return IntStream.range(hunk.from(side), hunk.to(side))
        .mapToObj(code.code(side)::token)
        .toList();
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

  /**
   * Returns the edited flags above a statement, in a method that is as it was. The compiler leaves
   * out the block that a flag turns off, and the condition too.
   */
  private List<Constant> flagsOf(MethodCode code, SourceStatement statement, List<String> before) {
    List<String> file = statement.file();
    IntSummaryStatistics lines =
        IntStream.range(0, code.size()).map(code::line).summaryStatistics();
    int head = Math.min(lines.getMin(), file.size());
    while (head > Math.max(1, lines.getMin() - MAX_LEFT_OUT)
        && !file.get(head - 1).contains(code.method.name + "(")) {
      head--;
    }
    return new SourceStatement(file, head, lines.getMax()).isAlsoIn(before)
        ? namedIn(new SourceStatement(file, head, statement.last())).stream()
            .filter(it -> it.now.desc.equals("Z"))
            .toList()
        : List.of();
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
