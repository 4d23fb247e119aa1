package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Gives all switches one form. javac numbers the enum constants of a whole file in a table, so an
 * edit to one switch would seem to change the others. Here each goes by the hash of the name.
 */
final class PlainSwitches {
  private static final String TABLE = "$SwitchMap$";

  private PlainSwitches() {}

  /** The function finds a class file of the same build by its internal name. */
  static ClassNode in(ClassNode type, Function<String, Optional<byte[]>> classes) {
    for (MethodNode method : type.methods) {
      var tables = new ArrayDeque<FieldInsnNode>();
      for (AbstractInsnNode node : Instructions.of(method)) {
        if (node instanceof FieldInsnNode field && field.name.startsWith(TABLE)) {
          tables.push(field);
        } else if (node instanceof TableSwitchInsnNode || node instanceof LookupSwitchInsnNode) {
          SortedMap<Integer, LabelNode> cases = Instructions.cases(node);
          AbstractInsnNode load = Instructions.previous(node);
          if (!tables.isEmpty()
              && load.getOpcode() == Opcodes.IALOAD
              && Instructions.previous(load) instanceof MethodInsnNode ordinal
              && ordinal.name.equals("ordinal")) {
            FieldInsnNode table = tables.pop();
            SortedMap<Integer, LabelNode> byName = byName(cases, namesIn(table, classes));
            if (byName.size() == cases.size()) {
              cases = byName;
              method.instructions.remove(table);
              method.instructions.set(ordinal, call(ordinal.owner, "name", "()Ljava/lang/String;"));
              method.instructions.set(load, call("java/lang/Object", "hashCode", "()I"));
            }
          }
          method.instructions.set(
              node,
              new LookupSwitchInsnNode(
                  Instructions.targets(node).get(0),
                  cases.keySet().stream().mapToInt(key -> key).toArray(),
                  cases.values().toArray(LabelNode[]::new)));
        }
      }
    }
    return type;
  }

  private static MethodInsnNode call(String owner, String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, owner, name, descriptor);
  }

  private static SortedMap<Integer, LabelNode> byName(
      Map<Integer, LabelNode> cases, Map<Object, String> names) {
    var byName = new TreeMap<Integer, LabelNode>();
    cases.forEach(
        (number, label) ->
            Optional.ofNullable(names.get(number))
                .ifPresent(name -> byName.put(name.hashCode(), label)));
    return byName;
  }

  /** Reads the statements {@code table[CONSTANT.ordinal()] = number}. */
  private static Map<Object, String> namesIn(
      FieldInsnNode table, Function<String, Optional<byte[]>> classes) {
    List<AbstractInsnNode> code =
        classes.apply(table.owner).map(ClassTrees::read).stream()
            .flatMap(type -> type.methods.stream())
            .flatMap(method -> Instructions.of(method).stream())
            .toList();
    var names = new HashMap<Object, String>();
    for (int i = 0; i + 3 < code.size(); i++) {
      if (code.get(i).getOpcode() == Opcodes.GETSTATIC
          && ((FieldInsnNode) code.get(i)).name.equals(table.name)
          && code.get(i + 1) instanceof FieldInsnNode constant) {
        Optional.ofNullable(Instructions.constant(code.get(i + 3)))
            .ifPresent(number -> names.put(number, constant.name));
      }
    }
    return names;
  }
}
