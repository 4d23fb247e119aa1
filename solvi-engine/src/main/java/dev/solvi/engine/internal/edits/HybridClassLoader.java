package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.InstructionSnippet;
import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Loads a hybrid, with the tests' fixtures. It counts steps, so that a hybrid that loops can be
 * stopped, and notes the edits that any of its runs has reached, on whatever thread. It forgets
 * none, since an earlier run may have filled a cache.
 */
final class HybridClassLoader extends ProjectClassLoader {
  private final ClassLoader moduleFiles;
  private final EditList edits;
  private final AtomicIntegerArray reached;

  HybridClassLoader(
      ClassLoader libraries, EarlierClassPath files, ClassLoader moduleFiles, EditList edits) {
    super(libraries, files);
    this.moduleFiles = moduleFiles;
    this.edits = edits;
    this.reached = new AtomicIntegerArray(edits.all.size());
  }

  void reach(int edit) {
    if (reached.get(edit) == 0) {
      reached.set(edit, 1);
    }
  }

  BitSet reached() {
    var all = (BitSet) edits.alwaysReached.clone();
    for (int edit = 0; edit < reached.length(); edit++) {
      if (reached.get(edit) != 0) {
        all.set(edit);
      }
    }
    return all;
  }

  @Override
  protected boolean reloads(String file) {
    return isEarlier(file) || moduleFiles.getResource(file) != null;
  }

  @Override
  protected byte[] changed(String file, byte[] bytes) {
    ClassNode type = ClassTrees.read(bytes);
    edits.at(type.name).stream().forEach(this::reach);
    try {
      for (MethodNode method : type.methods) {
        edits.at(MemberKeys.of(type.name, method.name, method.desc)).stream()
            .forEach(edit -> mark(type, method, edit));
      }
      return StepCounterInserter.instrument(type);
    } catch (MethodTooLargeException e) {
      for (int edit = 0; edit < reached.length(); edit++) {
        reached.set(edit, 1);
      }
      return bytes;
    }
  }

  private void mark(ClassNode type, MethodNode method, int edit) {
    if (method.instructions.size() == 0 || (type.version & 0xffff) < Opcodes.V1_5) {
      reached.set(edit, 1); // there is no place for the mark, or no class constant
    } else {
      method.instructions.insert(
          InstructionSnippet.of(new LdcInsnNode(Type.getObjectType(type.name)))
              .call(EditProbe.class, "reach", edit));
    }
  }
}
