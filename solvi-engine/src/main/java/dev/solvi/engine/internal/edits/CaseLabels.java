package dev.solvi.engine.internal.edits;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.LookupSwitchInsnNode;

/**
 * Shows an edit to the labels of a switch at its case. Class files have it in the switch's head.
 */
record CaseLabels(List<String> before, List<String> after) {
  private record Label(int line, String text) {}

  /** Returns nothing if the hunk is no part of a switch, or more than its labels was edited. */
  Optional<EditText> of(MethodDifference code, Segment hunk) {
    return ofTheHead(code, hunk.isEmpty(Side.OLD) ? switchLeadingTo(code, hunk) : hunk);
  }

  /** The code of a new case is one edit with its label. Any other hunk stands for itself. */
  private static Segment switchLeadingTo(MethodDifference code, Segment hunk) {
    return IntStream.range(0, hunk.newFrom())
        .filter(i -> code.now.code.get(i) instanceof LookupSwitchInsnNode)
        .filter(i -> code.now.targets(i).lastIndexOf(hunk.newFrom()) > 0)
        .mapToObj(i -> code.segments.get(code.segmentOf(Side.NEW, i)))
        .filter(Segment::edited)
        .findFirst()
        .orElse(hunk);
  }

  private Optional<EditText> ofTheHead(MethodDifference code, Segment hunk) {
    int[] old = switchesAt(code.old, hunk.oldFrom(), hunk.oldTo());
    int[] now = switchesAt(code.now, hunk.newFrom(), hunk.newTo());
    if (old.length == 0 || now.length == 0) {
      return Optional.empty();
    }
    List<Integer> was = ((LookupSwitchInsnNode) code.old.code.get(old[0])).keys;
    List<Integer> is = ((LookupSwitchInsnNode) code.now.code.get(now[0])).keys;
    for (int key : is) {
      if (was.contains(key)
          && !code.areAlike(
              code.old.targets(old[0]).get(1 + was.indexOf(key)),
              code.now.targets(now[0]).get(1 + is.indexOf(key)))) {
        return Optional.empty();
      }
    }
    List<Integer> gained = is.stream().filter(key -> !was.contains(key)).toList();
    List<Integer> lost = was.stream().filter(key -> !is.contains(key)).toList();
    int head = code.now.line(now[0]);
    List<Label> added = find(gained, after, head);
    List<Label> removed = find(lost, before, code.old.line(old[0]));
    if (added.size() < gained.size() || (added.isEmpty() && removed.isEmpty())) {
      return Optional.empty();
    }
    // Labels on several lines are one edit, of which the head is the place.
    int[] lines = added.stream().mapToInt(Label::line).distinct().toArray();
    return Optional.of(
        EditText.of(
            ClassTrees.sourceOf(code.now.type),
            lines.length == 1 ? lines[0] : head,
            removed.size() < lost.size() ? "case ..." : text(removed),
            text(added)));
  }

  private static String text(List<Label> labels) {
    return labels.isEmpty()
        ? ""
        : labels.stream().map(Label::text).collect(joining(", ", "case ", ""));
  }

  /** Returns the switch that a range is a part of. One on texts is two, with tests between them. */
  private static int[] switchesAt(MethodCode code, int from, int to) {
    int[] all =
        IntStream.range(0, code.size())
            .filter(i -> code.code.get(i) instanceof LookupSwitchInsnNode)
            .filter(i -> code.line(i) == code.line(Math.max(from, to - 1)))
            .toArray();
    return all.length > 0 && to > all[0] && from <= all[all.length - 1] ? all : new int[0];
  }

  private static List<Label> find(List<Integer> keys, List<String> lines, int head) {
    var found = new ArrayList<Label>();
    var left = new ArrayList<>(keys);
    boolean inLabels = false;
    for (int number = head; number <= lines.size() && !left.isEmpty(); number++) {
      for (String token : HunkWording.lineAt(lines, number).tokens) {
        if (token.equals("case") || token.equals(":") || token.equals("->")) {
          inLabels = token.equals("case");
        } else if (inLabels && left.remove((Integer) keyOf(token))) {
          found.add(new Label(number, token));
        }
      }
    }
    return found;
  }

  /** A text or an enum constant goes by its hash, which for one character is that character. */
  private static int keyOf(String token) {
    return token.matches("\\d{1,9}")
        ? Integer.parseInt(token)
        : token.length() == 1 && !Character.isLetter(token.charAt(0))
            ? Integer.MIN_VALUE
            : token.replaceAll("^[\"']|[\"']$", "").hashCode();
  }
}
