package dev.solvi.engine.internal.coverage;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Puts {@link Probe}s into one method. They add no jump and no handler, so the class's own stack
 * map frames stay right, and no other class has to be loaded to compute new ones.
 */
final class ProbeInserter {
  /** How much of a method is followed. Each is tried in turn until the method fits in a class. */
  private enum Depth {
    PATHS,
    OPERANDS,
    GUARDS
  }

  private final ProbeSites sites;
  private final MethodNode method;
  private final InsnList code;
  private final Depth depth;
  private final String source;
  private final String label;
  private final Set<AbstractInsnNode> plumbing;
  private final Set<LabelNode> behind = new HashSet<>();
  private final int entry;
  private int line;

  private ProbeInserter(ClassNode type, MethodNode method, ProbeSites sites, Depth depth) {
    this.sites = sites;
    this.method = method;
    this.code = method.instructions;
    this.depth = depth;
    this.source = ClassTrees.sourceOf(type);
    this.label = type.name.replaceFirst(".*/", "").replace('$', '.') + "." + method.name;
    this.plumbing = GeneratedCode.branchesOf(method);
    this.line = Instructions.firstLine(method);
    this.entry = sites.next();
    site(ProbeSite.Kind.ENTRY);
  }

  /** Returns a class with probes; unless it is traced, only those that guard and compare. */
  static byte[] weave(byte[] bytes, ProbeSites sites, boolean traced) {
    for (Depth depth : EnumSet.range(traced ? Depth.PATHS : Depth.OPERANDS, Depth.GUARDS)) {
      ClassNode type = ClassTrees.read(bytes);
      synchronized (sites) {
        for (MethodNode method : type.methods) {
          if (method.instructions.size() > 0 && !GeneratedCode.isAccessor(method)) {
            boolean generated = GeneratedCode.isGenerated(type, method);
            new ProbeInserter(type, method, sites, generated ? Depth.GUARDS : depth).weave();
          }
        }
      }
      try {
        return ClassTrees.write(type);
      } catch (MethodTooLargeException | ClassTooLargeException e) {
        sites.tooLarge(type.name.replace('/', '.')); // fewer probes may fit
      }
    }
    return bytes;
  }

  private void weave() {
    boolean initialiser = method.name.equals(ClassTrees.INITIALISER);
    var comparisons = new ComparisonProbes(method, this::site, depth == Depth.PATHS);
    boolean newLine = false;
    for (AbstractInsnNode node : code.toArray()) {
      if (node instanceof LabelNode passed) {
        behind.add(passed);
      } else if (node instanceof LineNumberNode number) {
        line = number.line;
        newLine = depth == Depth.PATHS;
      } else if (node.getOpcode() >= 0) {
        // A frame names an object that is not yet constructed by the position of its NEW.
        if (newLine && node.getOpcode() != NEW) {
          code.insertBefore(
              node, InstructionSnippet.probe("pass", "(I)V", site(ProbeSite.Kind.LINE)));
          newLine = false;
        }
        guard(node);
        if (depth != Depth.GUARDS) {
          comparisons.watch(node);
          follow(node);
        }
        if (initialiser && node.getOpcode() == RETURN) {
          code.insertBefore(node, InstructionSnippet.probe("initialised", "()V"));
        }
      }
    }
    code.insert(
        initialiser
            ? InstructionSnippet.probe("initialising", "()V")
            : InstructionSnippet.probe(depth == Depth.PATHS ? "enter" : "step", "(I)V", entry));
  }

  private void guard(AbstractInsnNode node) {
    if (Instructions.targets(node).stream().anyMatch(behind::contains)) {
      code.insertBefore(
          node, InstructionSnippet.probe("loop", "(I)V", site(ProbeSite.Kind.SILENT)));
    } else if (node instanceof MethodInsnNode call) {
      String name = call.owner + "." + call.name;
      if (GeneratedCode.endsTheJvm(call)) {
        code.insertBefore(
            node, InstructionSnippet.probe("exit", "(I)V", site(ProbeSite.Kind.SILENT)));
      } else if (GeneratedCode.isImplicitNullCheck(call)) {
        // So that it is not taken for a check that a person wrote.
        code.set(
            call,
            new MethodInsnNode(
                INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;"));
      } else if (name.equals("java/lang/NullPointerException.<init>")
          && Instructions.next(call).getOpcode() == ATHROW) {
        code.insert(
            call,
            InstructionSnippet.of(DUP)
                .then(InstructionSnippet.probe("checkedForNull", "(Ljava/lang/Throwable;)V")));
      }
    }
  }

  private void follow(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof TableSwitchInsnNode || node instanceof LookupSwitchInsnNode) {
      select(node);
    } else if (depth != Depth.PATHS) {
      return;
    } else if (opcode >= IRETURN && opcode <= RETURN) {
      code.insertBefore(node, InstructionSnippet.probe("pass", "(I)V", site(ProbeSite.Kind.EXIT)));
    } else if (opcode >= IFEQ && opcode <= IFLE) {
      jump(node, InstructionSnippet.of(DUP, ICONST_0).push(opcode - IFEQ), "(IIII)V");
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      jump(node, InstructionSnippet.of(DUP2).push(opcode - IF_ICMPEQ), "(IIII)V");
    } else if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
      jump(node, InstructionSnippet.of(DUP2), InstructionSnippet.TWO_OBJECTS);
    } else if (opcode == IFNULL || opcode == IFNONNULL) {
      jump(node, InstructionSnippet.of(DUP, ACONST_NULL), InstructionSnippet.TWO_OBJECTS);
    }
  }

  private void jump(AbstractInsnNode node, InstructionSnippet operands, String descriptor) {
    int first = site(kindOf(node));
    site(kindOf(node));
    code.insertBefore(node, operands.then(InstructionSnippet.probe("jump", descriptor, first)));
  }

  private void select(AbstractInsnNode node) {
    SortedMap<Integer, LabelNode> cases = Instructions.cases(node);
    LabelNode otherwise = Instructions.targets(node).get(0);
    var ways = new HashMap<LabelNode, Integer>();
    ways.put(otherwise, site(plumbing.contains(otherwise) ? ProbeSite.Kind.TURN : kindOf(node)));
    cases.values().forEach(target -> ways.computeIfAbsent(target, unused -> site(kindOf(node))));
    int id = site(ProbeSite.Kind.SILENT);
    List<String> texts = GeneratedCode.textLabels(node);
    sites.put(
        id,
        new ProbeSites.Table(
            cases.keySet().stream().mapToInt(key -> key).toArray(),
            cases.values().stream().mapToInt(target -> requireNonNull(ways.get(target))).toArray(),
            requireNonNull(ways.get(otherwise)),
            texts.isEmpty() ? List.copyOf(cases.keySet()) : texts));
    InstructionSnippet hint = InstructionSnippet.of(DUP);
    if (texts.isEmpty()) {
      hint.add(InstructionSnippet.boxInt());
    }
    code.insertBefore(
        texts.isEmpty() ? node : Instructions.previous(node),
        hint.then(InstructionSnippet.probe("selectBy", "(Ljava/lang/Object;I)V", id)));
    if (depth == Depth.PATHS) {
      code.insertBefore(
          node, InstructionSnippet.of(DUP).then(InstructionSnippet.probe("select", "(II)V", id)));
    }
  }

  private ProbeSite.Kind kindOf(AbstractInsnNode branch) {
    return plumbing.contains(branch) ? ProbeSite.Kind.TURN : ProbeSite.Kind.BRANCH;
  }

  private int site(ProbeSite.Kind kind) {
    return sites.add(new ProbeSite(kind, source, line, label, entry));
  }
}
