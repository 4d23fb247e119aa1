package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.CodeDigests;
import dev.solvi.spring.internal.beans.ProjectPackages;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;

/** What the methods of the project's classes call and which fields they touch. Not thread-safe. */
final class ProjectBytecode {
  /** A method or a field, with the class that the code names for it. */
  record Member(String owner, String name, String descriptor, boolean isStatic) {}

  /** What stands in one method. A lambda counts as a call of its body. */
  record Body(List<Member> calls, List<Member> reads, List<Member> writes) {}

  private final ProjectPackages project;
  private final ClassLoader loader;
  private final Map<String, Map<String, Body>> classes = new HashMap<>();

  ProjectBytecode(ProjectPackages project, ClassLoader loader) {
    this.project = project;
    this.loader = loader;
  }

  /** Returns null if the class does not declare the method, or is a library's. */
  @Nullable Body bodyOf(String type, String name, String descriptor) {
    return methodsOf(type).get(name + descriptor);
  }

  /** Returns some classes with all whose members they use, and so on through the project. */
  Set<String> usedBy(Collection<Class<?>> types) {
    var used = new HashSet<String>();
    var waiting = new ArrayDeque<String>();
    types.forEach(
        type -> CodeDigests.hierarchyOf(type).forEach(each -> waiting.add(each.getName())));
    while (!waiting.isEmpty()) {
      String type = waiting.remove();
      if (used.add(type)) {
        methodsOf(type).values().stream()
            .flatMap(body -> Stream.of(body.calls(), body.reads(), body.writes()))
            .flatMap(List::stream)
            .forEach(member -> waiting.add(member.owner()));
      }
    }
    return used;
  }

  private Map<String, Body> methodsOf(String type) {
    return project.has(type) ? classes.computeIfAbsent(type, this::read) : Map.of();
  }

  private Map<String, Body> read(String type) {
    var methods = new HashMap<String, Body>();
    try (InputStream file = loader.getResourceAsStream(type.replace('.', '/') + ".class")) {
      if (file != null) {
        new ClassReader(file)
            .accept(
                new ClassVisitor(SpringAsmInfo.ASM_VERSION) {
                  @Override
                  public MethodVisitor visitMethod(
                      int access,
                      String name,
                      String descriptor,
                      String signature,
                      String[] thrown) {
                    var body = new Body(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
                    methods.put(name + descriptor, body);
                    return new BodyReader(body);
                  }
                },
                ClassReader.SKIP_DEBUG);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return methods;
  }

  private static final class BodyReader extends MethodVisitor {
    private final Body body;

    BodyReader(Body body) {
      super(SpringAsmInfo.ASM_VERSION);
      this.body = body;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
      (opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD ? body.reads() : body.writes())
          .add(new Member(owner.replace('/', '.'), name, descriptor, isStatic));
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      body.calls()
          .add(
              new Member(
                  owner.replace('/', '.'), name, descriptor, opcode == Opcodes.INVOKESTATIC));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle maker, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          int opcode =
              target.getTag() == Opcodes.H_INVOKESTATIC
                  ? Opcodes.INVOKESTATIC
                  : Opcodes.INVOKEVIRTUAL;
          visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), false);
        }
      }
    }
  }
}
