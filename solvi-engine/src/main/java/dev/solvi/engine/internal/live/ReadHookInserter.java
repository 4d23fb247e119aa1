package dev.solvi.engine.internal.live;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has each {@link ReadSite} call the holder's function for its event, without any branch. */
final class ReadHookInserter implements ClassFileTransformer {
  static final String LISTENER = "java/util/function/BiFunction";

  private final String holder;
  private final Map<Class<?>, List<ReadSite>> sites;
  private final Set<Class<?>> hooked = ConcurrentHashMap.newKeySet();
  private final Set<ReadSite> found = ConcurrentHashMap.newKeySet();

  ReadHookInserter(String holder, Map<Class<?>, List<ReadSite>> sites) {
    this.holder = holder;
    this.sites = sites;
  }

  /** A later JDK may have renamed a method, and the JVM ignores a transformer that fails. */
  boolean hasHookedAll() {
    return hooked.equals(sites.keySet()) && sites.values().stream().allMatch(found::containsAll);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (redefined != null && sites.containsKey(redefined)) {
      byte[] changed = withHooks(original, sites.get(redefined));
      hooked.add(redefined);
      return changed;
    }
    List<ReadSite> own = className == null ? null : ReadSite.OF_LIBRARIES.get(className);
    return own == null ? null : withHooks(original, own);
  }

  private byte[] withHooks(byte[] original, List<ReadSite> own) {
    var reader = new ClassReader(original);
    var writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
            for (ReadSite site : own) {
              if (Pattern.compile(site.methods()).matcher(name.concat(descriptor)).lookingAt()) {
                method = new Hooked(method, site);
              }
            }
            return method;
          }
        },
        0);
    return writer.toByteArray();
  }

  private final class Hooked extends MethodVisitor {
    private final ReadSite site;

    Hooked(MethodVisitor next, ReadSite site) {
      super(Opcodes.ASM9, next);
      this.site = site;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      found.add(site);
      if (site.event() != ReadSite.Event.ENVIRONMENT) {
        super.visitVarInsn(Opcodes.ALOAD, site.slot());
        report();
        super.visitInsn(Opcodes.POP);
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.ARETURN && site.event() == ReadSite.Event.ENVIRONMENT) {
        report();
        super.visitTypeInsn(Opcodes.CHECKCAST, "java/util/Map");
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + 3, maxLocals);
    }

    /** Replaces the object on the stack with the listener's result. */
    private void report() {
      super.visitFieldInsn(Opcodes.GETSTATIC, holder, site.event().name(), "L" + LISTENER + ";");
      super.visitInsn(Opcodes.SWAP);
      if (site.event() == ReadSite.Event.CHANNEL) {
        super.visitVarInsn(Opcodes.ALOAD, site.slot() + 1);
      } else {
        super.visitInsn(Opcodes.ACONST_NULL);
      }
      super.visitMethodInsn(
          Opcodes.INVOKEINTERFACE,
          LISTENER,
          "apply",
          "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
          true);
    }
  }
}
