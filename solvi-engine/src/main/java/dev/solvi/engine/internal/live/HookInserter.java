package dev.solvi.engine.internal.live;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Inserts calls of the listener into one class. They have no branch, so its frames stay valid. */
final class HookInserter extends ClassVisitor {
  static final String FIELD = "listener";
  static final String LISTENER = "java/util/function/ObjIntConsumer";

  private final String holder;
  private final List<HookSite> sites;
  private final List<Pattern> patterns = new ArrayList<>();
  private final BitSet found = new BitSet();

  private HookInserter(ClassWriter writer, String holder, List<HookSite> sites) {
    super(Opcodes.ASM9, writer);
    this.holder = holder;
    this.sites = sites;
    for (HookSite site : sites) {
      patterns.add(Pattern.compile(site.methods()));
    }
  }

  /**
   * Returns a class with its hooks.
   *
   * @param holder the class whose static field has the listener
   * @param all whether each site must be there
   */
  static byte[] insert(byte[] original, List<HookSite> sites, String holder, boolean all) {
    var reader = new ClassReader(original);
    var writer = new ClassWriter(reader, 0);
    var inserter = new HookInserter(writer, holder, sites);
    reader.accept(inserter, 0);
    if (all && inserter.found.cardinality() < sites.size()) {
      throw new IllegalStateException(reader.getClassName() + " lacks a method");
    }
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
    boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
    for (int i = 0; i < sites.size(); i++) {
      HookSite site = sites.get(i);
      if (patterns.get(i).matcher(name.concat(descriptor)).lookingAt()
          && !(isStatic && site.passed() == HookSite.Passed.THIS)) {
        found.set(i);
        method = new Hooked(method, site, isStatic);
      }
    }
    return method;
  }

  private final class Hooked extends MethodVisitor {
    private final HookSite site;
    private final boolean isStatic;

    Hooked(MethodVisitor next, HookSite site, boolean isStatic) {
      super(Opcodes.ASM9, next);
      this.site = site;
      this.isStatic = isStatic;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      int variable =
          switch (site.passed()) {
            case THIS -> 0;
            case ARGUMENT -> isStatic ? 0 : 1;
            case TARGET -> 5;
            case RESULT, RUNNABLE -> -1;
          };
      if (variable >= 0) {
        super.visitVarInsn(Opcodes.ALOAD, variable);
        report();
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.ARETURN && site.passed() == HookSite.Passed.RESULT) {
        super.visitInsn(Opcodes.DUP);
        report();
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (site.passed() == HookSite.Passed.RUNNABLE && owner.equals("java/lang/Runnable")) {
        super.visitInsn(Opcodes.DUP);
        report();
      }
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + 3, maxLocals);
    }

    /** Takes the object off the stack. */
    @SuppressWarnings("EnumOrdinal") // it never leaves this JVM
    private void report() {
      super.visitFieldInsn(Opcodes.GETSTATIC, holder, FIELD, "L" + LISTENER + ";");
      super.visitInsn(Opcodes.SWAP);
      super.visitIntInsn(Opcodes.BIPUSH, site.event().ordinal());
      super.visitMethodInsn(
          Opcodes.INVOKEINTERFACE, LISTENER, "accept", "(Ljava/lang/Object;I)V", true);
    }
  }
}
