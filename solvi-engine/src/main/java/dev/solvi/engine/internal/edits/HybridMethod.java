package dev.solvi.engine.internal.edits;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.edits.MethodCode.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** A method that is declared as on one side, and has each hunk from either. */
final class HybridMethod {
  private final MethodDifference difference;
  private final Side declared;
  private final List<Segment> segments;
  private final Side[] sides;
  private final Map<Integer, Integer> slots = new HashMap<>();
  private final List<LabelNode> starts;
  private final Map<List<Object>, LabelNode> inner = new HashMap<>();

  /** The predicate says of a segment's index whether the hybrid has that edit. */
  HybridMethod(MethodDifference difference, Side declared, IntPredicate edited) {
    this.difference = difference;
    this.declared = declared;
    this.segments = difference.segments;
    this.starts = Stream.generate(LabelNode::new).limit(segments.size() + 1L).toList();
    MethodCode own = difference.code(declared);
    for (int i = 0; i < own.parameters.size(); i++) {
      slots.put(
          difference.shared(declared, own.variableOfParameter(i)), own.parameters.get(i).slot());
    }
    this.sides = new Side[segments.size()];
    for (int i = 0; i < sides.length; i++) {
      Segment segment = segments.get(i);
      Side wanted = segment.edited() ? Side.of(edited.test(i)) : Side.NEW;
      sides[i] = segment.edited() && !fits(segment, wanted) ? declared : wanted;
    }
  }

  /** A hunk cannot use a parameter that this declaration lacks, nor return another type. */
  private boolean fits(Segment hunk, Side side) {
    MethodCode code = difference.code(side);
    var lacking = new HashSet<Integer>();
    IntStream.range(0, code.parameters.size())
        .map(code::variableOfParameter)
        .filter(variable -> !slots.containsKey(difference.shared(side, variable)))
        .forEach(lacking::add);
    boolean sameResult =
        Type.getReturnType(code.method.desc)
            .equals(Type.getReturnType(difference.code(declared).method.desc));
    for (int i = hunk.from(side); i < hunk.to(side); i++) {
      int opcode = code.code.get(i).getOpcode();
      if (lacking.contains(code.variable(i))
          || (!sameResult && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)) {
        return false;
      }
    }
    return true;
  }

  /** Adds what its hunks refer to. The rest of its code links in both builds. */
  void collectNeeds(Set<String> keys) {
    for (int i = 0; i < sides.length; i++) {
      Segment segment = segments.get(i);
      if (segment.edited()) {
        difference
            .code(sides[i])
            .code
            .subList(segment.from(sides[i]), segment.to(sides[i]))
            .forEach(node -> MemberKeys.collect(node, keys));
      }
    }
  }

  /** Returns the method without frames. It has today's first line, which orders hard checks. */
  MethodNode write() {
    MethodNode from = difference.code(declared).method;
    var method = new MethodNode(from.access, from.name, from.desc, from.signature, null);
    method.exceptions = from.exceptions;
    method.parameters = from.parameters;
    method.annotationDefault = from.annotationDefault;
    method.visibleAnnotations = from.visibleAnnotations;
    method.invisibleAnnotations = from.invisibleAnnotations;
    method.visibleTypeAnnotations = from.visibleTypeAnnotations;
    method.visibleAnnotableParameterCount = from.visibleAnnotableParameterCount;
    method.visibleParameterAnnotations = from.visibleParameterAnnotations;
    method.invisibleAnnotableParameterCount = from.invisibleAnnotableParameterCount;
    method.invisibleParameterAnnotations = from.invisibleParameterAnnotations;
    if (from.instructions.size() == 0) {
      return method;
    }
    InsnList code = method.instructions;
    for (int i = 0; i < sides.length; i++) {
      Segment segment = segments.get(i);
      code.add(starts.get(i));
      for (int at = segment.from(sides[i]); at < segment.to(sides[i]); at++) {
        if (at > segment.from(sides[i])) {
          code.add(place(sides[i], at));
        }
        code.add(instruction(segment, sides[i], at));
      }
    }
    LabelNode end = starts.get(sides.length);
    code.add(end);
    // Hunks that do not fit together must not run off the end, of which no frames can be made.
    code.add(new InsnNode(Opcodes.ACONST_NULL));
    code.add(new InsnNode(Opcodes.ATHROW));
    code.insert(starts.get(0), new LineNumberNode(difference.now.line(0), starts.get(0)));
    method.localVariables = new ArrayList<>();
    for (Parameter each : difference.code(declared).parameters) {
      if (!each.name().isEmpty()) {
        method.localVariables.add(
            new LocalVariableNode(
                each.name(), each.type().getDescriptor(), null, starts.get(0), end, each.slot()));
      }
    }
    addHandlers(method);
    return method;
  }

  private AbstractInsnNode instruction(Segment segment, Side side, int at) {
    MethodCode code = difference.code(side);
    AbstractInsnNode node = code.code.get(at);
    if (node instanceof VarInsnNode) {
      return new VarInsnNode(node.getOpcode(), slot(side, at));
    } else if (node instanceof IincInsnNode step) {
      return new IincInsnNode(slot(side, at), step.incr);
    }
    List<LabelNode> targets = Instructions.targets(node);
    int was = segment.oldTo() - 1;
    int is = segment.newTo() - 1;
    boolean paired =
        !targets.isEmpty()
            && at == segment.to(side) - 1
            && !segment.isEmpty(side.other())
            && difference.jumpsAlike(was, is);
    var labels = new HashMap<LabelNode, LabelNode>();
    for (int i = 0; i < targets.size(); i++) {
      labels.put(
          targets.get(i),
          paired
              ? place(difference.old.targets(was).get(i), difference.now.targets(is).get(i))
              : place(side, code.indexOf(targets.get(i))));
    }
    return node.clone(labels);
  }

  private int slot(Side side, int at) {
    int variable = difference.shared(side, difference.code(side).variable(at));
    int free = 2 * slots.size(); // two slots are room for any value
    return slots.computeIfAbsent(variable, unused -> free);
  }

  /** Returns where an instruction of one side is, or else the hunk that has replaced it. */
  private LabelNode place(Side side, int at) {
    int index = difference.segmentOf(side, at);
    return index == sides.length || sides[index] != side || at == segments.get(index).from(side)
        ? starts.get(index)
        : inner.computeIfAbsent(List.of(side, at), unused -> new LabelNode());
  }

  /** Returns the place for two that stand for each other, and between which hunks may lie. */
  private LabelNode place(int was, int is) {
    int oldIndex = difference.segmentOf(Side.OLD, was);
    int newIndex = difference.segmentOf(Side.NEW, is);
    int first = Math.min(oldIndex, newIndex);
    Side earlier = oldIndex < newIndex ? Side.OLD : Side.NEW;
    boolean onlyOnThatSide =
        oldIndex != newIndex
            && segments.subList(first, Math.max(oldIndex, newIndex)).stream()
                .allMatch(hunk -> hunk.isEmpty(earlier.other()));
    Side side = onlyOnThatSide || first == sides.length ? earlier : sides[first];
    return place(side, side.pick(was, is));
  }

  private void addHandlers(MethodNode method) {
    MethodCode old = difference.old;
    MethodCode now = difference.now;
    var blocks = new ArrayList<TryCatchBlockNode>();
    for (MethodDifference.Handler handler : difference.handlers) {
      TryCatchBlockNode was = handler.old();
      TryCatchBlockNode is = handler.now();
      if (was != null && is != null) {
        blocks.add(
            new TryCatchBlockNode(
                place(old.indexOf(was.start), now.indexOf(is.start)),
                place(old.indexOf(was.end), now.indexOf(is.end)),
                place(old.indexOf(was.handler), now.indexOf(is.handler)),
                is.type));
        continue;
      }
      Side side = Side.of(is != null);
      MethodCode code = difference.code(side);
      TryCatchBlockNode only = requireNonNull(is != null ? is : was);
      if (sides[difference.segmentOf(side, code.indexOf(only.handler))] == side) {
        blocks.add(
            new TryCatchBlockNode(
                place(side, code.indexOf(only.start)),
                place(side, code.indexOf(only.end)),
                place(side, code.indexOf(only.handler)),
                only.type));
      }
    }
    InsnList code = method.instructions;
    blocks.removeIf(it -> code.indexOf(Instructions.next(it.start)) > code.indexOf(it.end));
    if (difference.handlers.stream().anyMatch(handler -> handler.now() == null)) {
      // The old entries came last, and inner blocks must come first.
      blocks.sort(
          comparingInt((TryCatchBlockNode it) -> code.indexOf(it.end) - code.indexOf(it.start))
              .thenComparingInt(it -> code.indexOf(it.handler)));
    }
    method.tryCatchBlocks = blocks;
  }
}
