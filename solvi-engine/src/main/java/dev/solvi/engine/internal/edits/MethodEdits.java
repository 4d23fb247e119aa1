package dev.solvi.engine.internal.edits;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * The edits to one method: to its declaration, which includes that it exists, and to its hunks.
 * After its signature has changed, a hybrid has both methods if its code calls both.
 */
final class MethodEdits {
  private static final int NONE = -1;

  private final ClassEdits owner;
  private final MethodPairing.Pair pair;
  private final @Nullable MethodDifference difference;
  private final Map<Integer, Integer> editBySegment = new HashMap<>();
  private final int declaration;

  MethodEdits(ClassEdits owner, MethodPairing.Pair pair, @Nullable MethodDifference difference) {
    this.owner = owner;
    this.pair = pair;
    this.difference = difference;
    this.declaration = addDeclaration();
    for (int i = 0; difference != null && i < difference.segments.size(); i++) {
      if (difference.segments.get(i).edited()) {
        editBySegment.put(i, addHunk(difference, difference.segments.get(i)));
      }
    }
  }

  private @Nullable MethodNode method(Side side) {
    return side == Side.OLD ? pair.old() : pair.now();
  }

  private String key(Side side) {
    MethodNode method = method(side);
    return method == null ? "" : MemberKeys.of(owner.now.name, method.name, method.desc);
  }

  private boolean keepsItsKey() {
    return key(Side.OLD).equals(key(Side.NEW));
  }

  private List<String> facts(Side side) {
    MethodNode method = method(side);
    return method == null ? List.of() : Declarations.of(owner.type(side), method);
  }

  /** Whether only a call can tell that the method exists, so that every hybrid may have it. */
  private static boolean isPlain(@Nullable MethodNode method) {
    return method == null
        || ((method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) != 0
            && !method.name.startsWith("<")
            && !Declarations.has(method.visibleAnnotations));
  }

  private int addDeclaration() {
    MethodNode latest = pair.latest();
    if (keepsItsKey()
        ? MethodPairing.isLambda(latest) || facts(Side.OLD).equals(facts(Side.NEW))
        : isPlain(pair.old()) && isPlain(pair.now())) {
      return NONE;
    }
    boolean part = latest.name.equals("<init>") || GeneratedCode.isAccessor(latest);
    if (part && !keepsItsKey() && owner.changesItsComponents()) {
      return owner.header;
    }
    Edit.Kind kind =
        pair.old() == null
            ? Edit.Kind.NEW
            : pair.now() == null ? Edit.Kind.REMOVED : Edit.Kind.CODE;
    boolean scaffolding =
        !keepsItsKey()
            && (kind == Edit.Kind.CODE
                || (part && !Declarations.has(latest.visibleAnnotations))
                || (latest.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_SYNTHETIC)) != 0);
    return owner.addDeclaration(
        new Edit(
            kind,
            owner.now.name,
            owner.nameOf(latest),
            scaffolding,
            () -> owner.wording.ofMethod(owner.now, pair, facts(Side.OLD), facts(Side.NEW))));
  }

  private int addHunk(MethodDifference code, Segment hunk) {
    MethodNode latest = pair.latest();
    boolean setsUpAField = owner.usesAFieldOfOneSide(code, hunk);
    boolean initialises = latest.name.startsWith("<");
    boolean generated = !initialises && GeneratedCode.isGenerated(owner.now, latest);
    if (setsUpAField
        && (latest.name.equals("<init>") || generated)
        && owner.changesItsComponents()) {
      return owner.header;
    }
    boolean scaffolding =
        (setsUpAField && initialises && (hunk.isEmpty(Side.OLD) || hunk.isEmpty(Side.NEW)))
            || (generated && ((latest.access | owner.now.access) & Opcodes.ACC_SYNTHETIC) != 0);
    return owner.edits.add(
        new Edit(
            Edit.Kind.CODE,
            owner.now.name,
            owner.nameOf(code, hunk),
            scaffolding,
            () -> owner.wording.ofHunk(code, hunk)),
        List.of(key(Side.OLD), key(Side.NEW)));
  }

  /** Returns the sides whose declaration of the method a hybrid has, and that its code may run. */
  private List<Side> inUse(BitSet edited, Set<String> needed) {
    Side chosen = Side.of(declaration == NONE || edited.get(declaration));
    var sides = new ArrayList<Side>();
    for (Side side : Side.values()) {
      boolean declared = side == chosen && (declaration != NONE || keepsItsKey());
      if (method(side) != null && (declared || (!keepsItsKey() && needed.contains(key(side))))) {
        sides.add(side);
      }
    }
    return sides;
  }

  private HybridMethod hybrid(Side declared, BitSet edited) {
    return new HybridMethod(
        requireNonNull(difference),
        declared,
        segment -> edited.get(requireNonNull(editBySegment.get(segment))));
  }

  /** Adds the members and classes that the method needs in a hybrid. */
  void collectNeeds(BitSet edited, Set<String> needed) {
    for (Side side : inUse(edited, needed)) {
      if (difference == null) {
        requireNonNull(method(side)).instructions.forEach(it -> MemberKeys.collect(it, needed));
      } else if (!editBySegment.isEmpty()) {
        hybrid(side, edited).collectNeeds(needed);
      }
    }
  }

  void addTo(List<MethodNode> methods, BitSet edited, Set<String> needed) {
    boolean always = declaration == NONE && !keepsItsKey();
    for (Side side : always ? List.of(Side.values()) : inUse(edited, needed)) {
      MethodNode method = method(side);
      if (method != null) {
        boolean asCompiled = difference == null || (editBySegment.isEmpty() && side == Side.NEW);
        methods.add(asCompiled ? method : hybrid(side, edited).write());
      }
    }
  }

  /** Whether today's version will do for every hybrid. */
  boolean isUnchanged() {
    return declaration == NONE && editBySegment.isEmpty() && keepsItsKey();
  }
}
