package dev.solvi.engine.internal.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Rewrites one class to call the hooks. It adds no member and no branch, so it also suits a class
 * that is already loaded.
 *
 * <p>A static initialiser keeps the real time, or else the first decision to need its class would
 * fix a constant for all others.
 */
public final class TimeCallRewriter {
  private static final String CALENDAR = "java/util/GregorianCalendar";
  private static final String FORMAT = "java/text/SimpleDateFormat";
  private static final String JODA_ZONE = "org/joda/time/DateTimeZone";
  private static final String CLOCK = "Ljava/time/Clock;";
  private static final String ZONE = "Ljava/time/ZoneId;";
  private static final Set<String> GENERATORS =
      Set.of(
          "java/util/Random",
          "java/util/SplittableRandom",
          "java/util/concurrent/ThreadLocalRandom",
          "java/util/random/RandomGenerator",
          "java/security/SecureRandom",
          "kotlin/random/Random",
          "kotlin/random/Random$Default");

  /** A class file that has none of these need not be parsed. */
  private static final List<String> SIGNS =
      List.of(
          "java/time/", "java/util/Date", "Calendar", "TimeZone", "TimeMillis", "andom", FORMAT);

  private final ClassNode type;
  private boolean changed;
  private boolean callsAHook;
  private boolean keepsAReference;

  private TimeCallRewriter(ClassNode type) {
    this.type = type;
    type.methods.forEach(this::rewrite);
  }

  /** Returns a class with its calls rewritten; the same array if it has none. */
  public static byte[] rewritten(byte[] code) {
    TimeCallRewriter rewriter = of(code);
    return rewriter.changed ? ClassTrees.write(rewriter.type) : code;
  }

  /** Whether a class asks for the time, the zone, an id or a random number. */
  public static boolean hasCalls(byte[] code) {
    return of(code).callsAHook;
  }

  /**
   * Whether a class's initialisers make a reference such as {@code LocalDate::now}. One that has
   * been made already is beyond rewriting.
   */
  public static boolean keepsAReference(byte[] code) {
    return of(code).keepsAReference;
  }

  private static TimeCallRewriter of(byte[] code) {
    String text = new String(code, ISO_8859_1);
    return new TimeCallRewriter(
        SIGNS.stream().anyMatch(text::contains) ? ClassTrees.read(code) : new ClassNode());
  }

  private void rewrite(MethodNode method) {
    Deque<TypeInsnNode> unconstructed = new ArrayDeque<>();
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof TypeInsnNode made && made.getOpcode() == Opcodes.NEW) {
        unconstructed.push(made);
      } else if (node instanceof MethodInsnNode call && call.name.equals("<init>")) {
        TypeInsnNode made = unconstructed.poll(); // none for a call of super
        constructor(method, call, made != null && made.getNext().getOpcode() == Opcodes.DUP);
      } else if (node instanceof MethodInsnNode call) {
        call(method, call);
      } else if (node instanceof InvokeDynamicInsnNode lambda) {
        reference(method, lambda);
      } else if (node instanceof FieldInsnNode field) {
        field(method, field);
      } else if (node.getOpcode() == Opcodes.ARETURN
          && type.name.equals(JODA_ZONE)
          && method.name.equals("getDefault")) {
        String any = "(Ljava/lang/Object;)Ljava/lang/Object;";
        method.instructions.insertBefore(node, hook(OldTimeHooks.class, "jodaZone", any));
        method.instructions.insertBefore(node, new TypeInsnNode(Opcodes.CHECKCAST, JODA_ZONE));
      }
    }
  }

  private void call(MethodNode method, MethodInsnNode call) {
    Handle hook = HookTable.find(call.owner, call.name, call.desc);
    if (hook == null) {
      if (GENERATORS.contains(call.owner) && call.name.matches("next.*|ints|longs|doubles")) {
        method.instructions.insertBefore(call, hook(ChanceHooks.class, "drawing", "()V"));
      }
    } else if (isInitialiser(method) && call.desc.endsWith(ZONE)) {
      method.instructions.set(call, hook(ProjectZone.class, "toKeep", call.desc));
    } else if (call.getOpcode() != Opcodes.INVOKESPECIAL
        && (!isInitialiser(method) || call.owner.matches("java/time/(Clock|InstantSource)"))) {
      method.instructions.set(call, hook(hook.getOwner(), hook.getName(), hook.getDesc()));
    }
  }

  private void constructor(MethodNode method, MethodInsnNode call, boolean leavesTheObject) {
    if (isInitialiser(method)) {
      return;
    }
    var after = new InsnList();
    if (call.owner.equals("java/util/Date") && call.desc.equals("()V")) {
      method.instructions.insertBefore(call, hook(OldTimeHooks.class, "millis", "()J"));
      call.desc = "(J)V";
    } else if (leavesTheObject && call.owner.equals(FORMAT)) {
      after.add(new InsnNode(Opcodes.DUP));
      after.add(hook(OldTimeHooks.class, "setZone", "(L" + FORMAT + ";)V"));
    } else if (leavesTheObject && call.owner.equals(CALENDAR)) {
      if (!call.desc.contains("TimeZone")) {
        after.add(new InsnNode(Opcodes.DUP));
        after.add(hook(OldTimeHooks.class, "setZone", "(Ljava/util/Calendar;)V"));
      }
      if (!call.desc.startsWith("(I")) {
        after.add(new InsnNode(Opcodes.DUP));
        after.add(
            hook(OldTimeHooks.class, "setToNow", "(Ljava/util/Calendar;)Ljava/util/Calendar;"));
        after.add(new InsnNode(Opcodes.POP));
      }
    }
    method.instructions.insert(call, after);
  }

  private void reference(MethodNode method, InvokeDynamicInsnNode lambda) {
    if (lambda.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        && lambda.bsmArgs[1] instanceof Handle target) {
      Handle hook = HookTable.find(target.getOwner(), target.getName(), target.getDesc());
      if (hook != null) {
        lambda.bsmArgs[1] = hook;
        changed = true;
        callsAHook = true;
        keepsAReference |= method.name.startsWith("<");
      }
    }
  }

  private void field(MethodNode method, FieldInsnNode field) {
    boolean reads = field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC;
    if (reads && !isInitialiser(method) && (field.desc.equals(CLOCK) || field.desc.equals(ZONE))) {
      Class<?> owner = field.desc.equals(CLOCK) ? ProjectClock.class : ProjectZone.class;
      method.instructions.insert(
          field,
          new MethodInsnNode(
              Opcodes.INVOKESTATIC,
              Type.getInternalName(owner),
              "inPlaceOf",
              "(" + field.desc + ")" + field.desc));
      changed = true;
    }
  }

  private static boolean isInitialiser(MethodNode method) {
    return method.name.equals(ClassTrees.INITIALISER);
  }

  private MethodInsnNode hook(Class<?> owner, String name, String descriptor) {
    return hook(Type.getInternalName(owner), name, descriptor);
  }

  private MethodInsnNode hook(String owner, String name, String descriptor) {
    changed = true;
    callsAHook = true;
    return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor);
  }
}
