package dev.solvi.engine.internal.edits;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a hunk's line and its two texts, in the sources as far as they are known.
 *
 * @param before the lines of the earlier source; none if it is not known
 */
record HunkWording(
    String file, HunkText old, HunkText now, List<String> before, List<String> after) {
  EditText text() {
    boolean both = !before.isEmpty() && !after.isEmpty();
    int[] match = both ? SequenceMatch.ofEqual(code(before), code(after)) : new int[0];
    int line = lineOf(now, after, i -> !both || Arrays.stream(match).noneMatch(it -> it == i));
    int oldLine = lineOf(old, before, i -> !both || match[i] < 0);
    SourceLine was = lineAt(before, oldLine);
    SourceLine is = lineAt(after, line);
    if (old.isNothing() || now.isNothing()) {
      return EditText.of(file, line, statement(old, was), statement(now, is));
    } else if (!was.tokens.isEmpty() && !is.tokens.isEmpty() && !was.tokens.equals(is.tokens)) {
      return fromSources(line, was, is);
    }
    return fromBytecode(line, was, is);
  }

  private EditText fromBytecode(int line, SourceLine was, SourceLine is) {
    int tail = Math.max(old.tail(), now.tail());
    boolean turned =
        !is.contains(now.expression(tail, false)) && is.contains(now.expression(tail, true));
    String oldText = old.expression(tail, turned);
    String newText = now.expression(tail, turned);
    String oldWord = old.word();
    String newWord = now.word();
    int at = is.find(newWord, 0, is.tokens.size());
    boolean saysLittle =
        oldText.equals(newText)
            || oldText.equals(oldWord)
            || oldText.contains("...")
            || (is.count(newWord) == 1 && !is.contains(newText));
    if (saysLittle && old.constant() != null && now.constant() != null) {
      String around = is.count(newWord) == 1 ? is.around(at, at + 1) : "";
      return around.isEmpty()
          ? EditText.of(file, line, oldWord, newWord)
          : EditText.of(file, line, new SourceLine(around).replacing(newWord, oldWord), around);
    }
    if (oldText.equals(newText)
        && !oldWord.isEmpty()
        && !newWord.isEmpty()
        && !oldWord.equals(newWord)) {
      return EditText.of(file, line, oldWord, newWord);
    }
    // In a line that is as it was, the edit is in a constant, of which only bytecode has the value.
    if (!is.contains(newText) && !is.tokens.equals(was.tokens)) {
      String written =
          at >= 0 ? is.around(at, at + 1) : newText.contains("...") ? is.toString() : "";
      newText = written.isEmpty() ? newText : written;
    }
    return EditText.of(file, line, oldText, newText);
  }

  private static List<String> code(List<String> lines) {
    return lines.stream().map(line -> String.join(" ", new SourceLine(line).tokens)).toList();
  }

  static SourceLine lineAt(List<String> lines, int number) {
    return new SourceLine(number < 1 || number > lines.size() ? "" : lines.get(number - 1));
  }

  /**
   * Class files give an argument the line of the call before it, so its own may come later. Returns
   * 0 if that may be any of several.
   */
  private static int lineOf(HunkText hunk, List<String> lines, IntPredicate isEdited) {
    int first = hunk.line();
    if (first < 1 || first > lines.size() || hunk.isNothing()) {
      return first;
    }
    int last = SourceStatement.around(lines, first).last();
    int[] edited = IntStream.rangeClosed(first, last).filter(n -> isEdited.test(n - 1)).toArray();
    int[] withWord = IntStream.of(edited).filter(n -> lineAt(lines, n).has(hunk.word())).toArray();
    if (withWord.length <= 1) {
      return withWord.length == 1 ? withWord[0] : edited.length > 0 ? edited[0] : first;
    } else if (hunk.hasItsOwnLine()) {
      return withWord[0];
    }
    int[] uses =
        IntStream.rangeClosed(Math.min(hunk.firstLine(), first), last)
            .flatMap(n -> IntStream.generate(() -> n).limit(lineAt(lines, n).count(hunk.word())))
            .toArray();
    return uses.length == hunk.namesakes(false) ? uses[hunk.namesakes(true)] : 0;
  }

  private static String statement(HunkText hunk, SourceLine line) {
    int at = line.find(hunk.word(), 0, line.tokens.size());
    if (at >= 0 && hunk.isACondition() && (line.has("&&") || line.has("||"))) {
      return Stream.of(hunk.expression(0, false), hunk.expression(0, true))
          .filter(line::contains)
          .findFirst()
          .orElseGet(() -> line.statement(at));
    }
    return hunk.isNothing() || line.tokens.isEmpty()
        ? hunk.expression(0, false)
        : at >= 0 ? line.statement(at) : line.toString();
  }

  /** Cuts both lines down to where they differ, and then to this hunk if they do in several. */
  private EditText fromSources(int line, SourceLine was, SourceLine is) {
    int from = 0;
    int oldTo = was.tokens.size();
    int newTo = is.tokens.size();
    while (from < Math.min(oldTo, newTo) && was.tokens.get(from).equals(is.tokens.get(from))) {
      from++;
    }
    while (from < Math.min(oldTo, newTo)
        && was.tokens.get(oldTo - 1).equals(is.tokens.get(newTo - 1))) {
      oldTo--;
      newTo--;
    }
    int oldAt = was.find(old.word(), from, oldTo);
    int newAt = is.find(now.word(), from, newTo);
    return oldAt >= 0 && newAt >= 0 && !old.word().equals(now.word())
        ? EditText.of(file, line, was.around(oldAt, oldAt + 1), is.around(newAt, newAt + 1))
        : EditText.of(file, line, was.around(from, oldTo), is.around(from, newTo));
  }
}
