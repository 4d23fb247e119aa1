package dev.solvi.engine.internal.probe;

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
final class Weaver {
  /** How much of a method is followed. Each is tried in turn until the method fits in a class. */
  private enum Depth {
    PATHS,
    OPERANDS,
    GUARDS
  }

  private final Sites sites;
  private final MethodNode method;
  private final InsnList code;
  private final Depth depth;
  private final String source;
  private final String label;
  private final Set<AbstractInsnNode> plumbing;
  private final Set<LabelNode> behind = new HashSet<>();
  private final int entry;
  private int line;

  private Weaver(ClassNode type, MethodNode method, Sites sites, Depth depth) {
    this.sites = sites;
    this.method = method;
    this.code = method.instructions;
    this.depth = depth;
    this.source = Bytecode.sourceOf(type);
    this.label = type.name.replaceFirst(".*/", "").replace('$', '.') + "." + method.name;
    this.plumbing = Plumbing.branchesOf(method);
    this.line = Instructions.firstLine(method);
    this.entry = sites.next();
    site(Site.Kind.ENTRY);
  }

  /** Returns a class with probes; unless it is traced, only those that guard and compare. */
  static byte[] weave(byte[] bytes, Sites sites, boolean traced) {
    for (Depth depth : EnumSet.range(traced ? Depth.PATHS : Depth.OPERANDS, Depth.GUARDS)) {
      ClassNode type = Bytecode.read(bytes);
      synchronized (sites) {
        for (MethodNode method : type.methods) {
          if (method.instructions.size() > 0 && !Plumbing.isAccessor(method)) {
            boolean generated = Plumbing.isGenerated(type, method);
            new Weaver(type, method, sites, generated ? Depth.GUARDS : depth).weave();
          }
        }
      }
      try {
        return Bytecode.write(type);
      } catch (MethodTooLargeException | ClassTooLargeException e) {
        sites.tooLarge(type.name.replace('/', '.')); // fewer probes may fit
      }
    }
    return bytes;
  }

  private void weave() {
    boolean initialiser = method.name.equals(Bytecode.INITIALISER);
    var comparisons = new Comparisons(method, this::site, depth == Depth.PATHS);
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
          code.insertBefore(node, Snippet.probe("pass", "(I)V", site(Site.Kind.LINE)));
          newLine = false;
        }
        guard(node);
        if (depth != Depth.GUARDS) {
          comparisons.watch(node);
          follow(node);
        }
        if (initialiser && node.getOpcode() == RETURN) {
          code.insertBefore(node, Snippet.probe("initialised", "()V"));
        }
      }
    }
    code.insert(
        initialiser
            ? Snippet.probe("initialising", "()V")
            : Snippet.probe(depth == Depth.PATHS ? "enter" : "step", "(I)V", entry));
  }

  private void guard(AbstractInsnNode node) {
    if (Instructions.targets(node).stream().anyMatch(behind::contains)) {
      code.insertBefore(node, Snippet.probe("loop", "(I)V", site(Site.Kind.SILENT)));
    } else if (node instanceof MethodInsnNode call) {
      String name = call.owner + "." + call.name;
      if (Plumbing.endsTheJvm(call)) {
        code.insertBefore(node, Snippet.probe("exit", "(I)V", site(Site.Kind.SILENT)));
      } else if (Plumbing.isImplicitNullCheck(call)) {
        // So that it is not taken for a check that a person wrote.
        code.set(
            call,
            new MethodInsnNode(
                INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;"));
      } else if (name.equals("java/lang/NullPointerException.<init>")
          && Instructions.next(call).getOpcode() == ATHROW) {
        code.insert(
            call,
            Snippet.of(DUP).then(Snippet.probe("checkedForNull", "(Ljava/lang/Throwable;)V")));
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
      code.insertBefore(node, Snippet.probe("pass", "(I)V", site(Site.Kind.EXIT)));
    } else if (opcode >= IFEQ && opcode <= IFLE) {
      jump(node, Snippet.of(DUP, ICONST_0).push(opcode - IFEQ), "(IIII)V");
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      jump(node, Snippet.of(DUP2).push(opcode - IF_ICMPEQ), "(IIII)V");
    } else if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
      jump(node, Snippet.of(DUP2), Snippet.TWO_OBJECTS);
    } else if (opcode == IFNULL || opcode == IFNONNULL) {
      jump(node, Snippet.of(DUP, ACONST_NULL), Snippet.TWO_OBJECTS);
    }
  }

  private void jump(AbstractInsnNode node, Snippet operands, String descriptor) {
    int first = site(kindOf(node));
    site(kindOf(node));
    code.insertBefore(node, operands.then(Snippet.probe("jump", descriptor, first)));
  }

  private void select(AbstractInsnNode node) {
    SortedMap<Integer, LabelNode> cases = Instructions.cases(node);
    LabelNode otherwise = Instructions.targets(node).get(0);
    var ways = new HashMap<LabelNode, Integer>();
    ways.put(otherwise, site(plumbing.contains(otherwise) ? Site.Kind.TURN : kindOf(node)));
    cases.values().forEach(target -> ways.computeIfAbsent(target, unused -> site(kindOf(node))));
    int id = site(Site.Kind.SILENT);
    List<String> texts = Plumbing.textLabels(node);
    sites.put(
        id,
        new Sites.Table(
            cases.keySet().stream().mapToInt(key -> key).toArray(),
            cases.values().stream().mapToInt(target -> requireNonNull(ways.get(target))).toArray(),
            requireNonNull(ways.get(otherwise)),
            texts.isEmpty() ? List.copyOf(cases.keySet()) : texts));
    Snippet hint = Snippet.of(DUP);
    if (texts.isEmpty()) {
      hint.add(Snippet.boxInt());
    }
    code.insertBefore(
        texts.isEmpty() ? node : Instructions.previous(node),
        hint.then(Snippet.probe("selectBy", "(Ljava/lang/Object;I)V", id)));
    if (depth == Depth.PATHS) {
      code.insertBefore(node, Snippet.of(DUP).then(Snippet.probe("select", "(II)V", id)));
    }
  }

  private Site.Kind kindOf(AbstractInsnNode branch) {
    return plumbing.contains(branch) ? Site.Kind.TURN : Site.Kind.BRANCH;
  }

  private int site(Site.Kind kind) {
    return sites.add(new Site(kind, source, line, label, entry));
  }
}
