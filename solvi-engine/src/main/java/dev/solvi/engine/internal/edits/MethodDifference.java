package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.edits.MethodCode.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * The hunks in which two versions of a method differ. Equal instructions are a hunk too if they use
 * another variable or jump to another place.
 */
final class MethodDifference {
  /** An entry of the exception table, on either side or both. */
  record Handler(@Nullable TryCatchBlockNode old, @Nullable TryCatchBlockNode now) {}

  final MethodCode old;
  final MethodCode now;
  final List<Segment> segments;
  final List<Handler> handlers = new ArrayList<>();
  private final Map<Integer, Integer> oldVariables = new HashMap<>();
  private final int[] oldSegments;
  private final int[] newSegments;

  MethodDifference(MethodCode old, MethodCode now) {
    this.old = old;
    this.now = now;
    this.segments = new ArrayList<>(StatementAlignment.of(old, now));
    this.oldSegments = new int[old.size() + 1];
    this.newSegments = new int[now.size() + 1];
    number();
    pairVariables();
    for (int i = 0; i < segments.size(); i++) {
      Segment at = segments.get(i);
      if (!at.edited() && !(usesTheSameVariable(at) && jumpsAlike(at.oldFrom(), at.newFrom()))) {
        markEdited(i);
      }
    }
    pairHandlers();
    for (int i = segments.size() - 1; i > 0; i--) {
      Segment first = segments.get(i - 1);
      Segment second = segments.get(i);
      if (first.edited() && second.edited() && first.statement() == second.statement()) {
        segments.set(i - 1, first.through(segments.remove(i)));
      }
    }
    number();
  }

  private void number() {
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      Arrays.fill(oldSegments, segment.oldFrom(), segment.oldTo(), i);
      Arrays.fill(newSegments, segment.newFrom(), segment.newTo(), i);
    }
    oldSegments[old.size()] = segments.size();
    newSegments[now.size()] = segments.size();
  }

  private void markEdited(int index) {
    segments.set(index, segments.get(index).through(segments.get(index)));
  }

  MethodCode code(Side side) {
    return side.pick(old, now);
  }

  int segmentOf(Side side, int instruction) {
    return side.pick(oldSegments, newSegments)[instruction];
  }

  /** Returns a number for a variable of one side that is the same for its partner on the other. */
  int shared(Side side, int variable) {
    return side == Side.OLD ? variable : oldVariables.getOrDefault(variable, -1 - variable);
  }

  /** Pairs parameters by name and then by place, and other variables by where they are set. */
  private void pairVariables() {
    var taken = new HashSet<Integer>();
    boolean namesMatter =
        !MethodPairing.isLambda(now.method) || !old.method.desc.equals(now.method.desc);
    for (boolean byName : List.of(namesMatter, false)) {
      for (int j = 0; j < now.parameters.size(); j++) {
        for (int i = 0; i < old.parameters.size(); i++) {
          Parameter was = old.parameters.get(i);
          Parameter is = now.parameters.get(j);
          if (was.type().equals(is.type())
              && (byName ? !is.name().isEmpty() && is.name().equals(was.name()) : i == j)) {
            pair(old.variableOfParameter(i), now.variableOfParameter(j), taken);
          }
        }
      }
    }
    IntStream.range(0, old.parameters.size()).map(old::variableOfParameter).forEach(taken::add);
    IntStream.range(0, now.parameters.size())
        .map(now::variableOfParameter)
        .forEach(variable -> oldVariables.putIfAbsent(variable, -1 - variable));
    for (boolean onlyStores : List.of(true, false)) {
      for (Segment at : segments) {
        if (!at.edited()
            && MethodCode.slot(old.code.get(at.oldFrom())) >= 0
            && (!onlyStores || old.code.get(at.oldFrom()).getOpcode() >= Opcodes.ISTORE)) {
          pair(old.variable(at.oldFrom()), now.variable(at.newFrom()), taken);
        }
      }
    }
  }

  private void pair(int was, int is, Set<Integer> taken) {
    if (!oldVariables.containsKey(is) && taken.add(was)) {
      oldVariables.put(is, was);
    }
  }

  private boolean usesTheSameVariable(Segment at) {
    return MethodCode.slot(old.code.get(at.oldFrom())) < 0
        || old.variable(at.oldFrom()) == shared(Side.NEW, now.variable(at.newFrom()));
  }

  /** Whether two instructions lead to the same places, if any. */
  boolean jumpsAlike(int oldIndex, int newIndex) {
    List<Integer> before = old.targets(oldIndex);
    List<Integer> after = now.targets(newIndex);
    return before.size() == after.size()
        && IntStream.range(0, before.size()).allMatch(i -> areAlike(before.get(i), after.get(i)));
  }

  /** Whether nothing but hunks lies between a place of the old code and one of the new. */
  boolean areAlike(int oldIndex, int newIndex) {
    int one = oldSegments[oldIndex];
    int other = newSegments[newIndex];
    return segments.subList(Math.min(one, other), Math.max(one, other)).stream()
        .allMatch(Segment::edited);
  }

  /** An entry without a partner belongs to the hunk in which its handler starts. */
  private void pairHandlers() {
    var left = new ArrayList<>(old.method.tryCatchBlocks);
    for (TryCatchBlockNode is : now.method.tryCatchBlocks) {
      TryCatchBlockNode was = left.stream().filter(it -> areAlike(it, is)).findFirst().orElse(null);
      left.remove(was);
      handlers.add(new Handler(was, is));
      if (was == null) {
        markEdited(newSegments[now.indexOf(is.handler)]);
      }
    }
    for (TryCatchBlockNode was : left) {
      handlers.add(new Handler(was, null));
      markEdited(oldSegments[old.indexOf(was.handler)]);
    }
  }

  private boolean areAlike(TryCatchBlockNode was, TryCatchBlockNode is) {
    return String.valueOf(was.type).equals(String.valueOf(is.type))
        && areAlike(old.indexOf(was.start), now.indexOf(is.start))
        && areAlike(old.indexOf(was.end), now.indexOf(is.end))
        && areAlike(old.indexOf(was.handler), now.indexOf(is.handler));
  }
}
