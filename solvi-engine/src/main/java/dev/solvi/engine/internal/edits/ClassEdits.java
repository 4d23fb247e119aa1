package dev.solvi.engine.internal.edits;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** The edits to a class that both builds have, and its hybrids. */
final class ClassEdits {
  private static final int NONE = -1;

  /** A field on either side or both, and the edit that chooses between them. */
  private record Field(@Nullable FieldNode old, @Nullable FieldNode now, int edit) {}

  final ClassNode old;
  final ClassNode now;
  final EditList edits;
  final EditWording wording;

  /** The edit to the class's own declaration. A record's components are part of that. */
  final int header;

  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final List<MethodEdits> methods = new ArrayList<>();

  /**
   * Adds the edits to the list.
   *
   * @throws IllegalArgumentException before it has added any, if the code cannot be analysed
   */
  ClassEdits(ClassNode old, ClassNode now, EditList edits, EditWording wording) {
    this.old = old;
    this.now = now;
    this.edits = edits;
    this.wording = wording;
    matchInitialisers(old, now);
    matchInitialisers(now, old);
    List<MethodPairing.Pair> pairs = MethodPairing.of(old, now);
    var differences = new ArrayList<@Nullable MethodDifference>();
    for (MethodPairing.Pair pair : pairs) {
      MethodNode was = pair.old();
      MethodNode is = pair.now();
      differences.add(
          was == null || is == null
              ? null
              : new MethodDifference(new MethodCode(old, was), new MethodCode(now, is)));
    }
    this.header =
        Declarations.of(old).equals(Declarations.of(now))
            ? NONE
            : addDeclaration(
                new Edit(
                    Edit.Kind.CODE,
                    now.name,
                    "",
                    changesItsComponents(),
                    () -> wording.ofClass(now, Declarations.of(old), Declarations.of(now))));
    now.fields.forEach(field -> addField(fieldIn(old, field), field));
    old.fields.stream()
        .filter(field -> fieldIn(now, field) == null)
        .forEach(field -> addField(field, null));
    for (int i = 0; i < pairs.size(); i++) {
      methods.add(new MethodEdits(this, pairs.get(i), differences.get(i)));
    }
  }

  /** With an empty initialiser to compare with, a class's first constants are edits like others. */
  private static void matchInitialisers(ClassNode type, ClassNode other) {
    if (hasAnInitialiser(other) && !hasAnInitialiser(type)) {
      type.visitMethod(Opcodes.ACC_STATIC, ClassTrees.INITIALISER, "()V", null, null)
          .visitInsn(Opcodes.RETURN);
    }
  }

  private static boolean hasAnInitialiser(ClassNode type) {
    return type.methods.stream().anyMatch(method -> method.name.equals(ClassTrees.INITIALISER));
  }

  ClassNode type(Side side) {
    return side.pick(old, now);
  }

  boolean changesItsComponents() {
    return old.recordComponents != null
        && now.recordComponents != null
        && !components(old).equals(components(now));
  }

  private static List<String> components(ClassNode type) {
    return Declarations.of(type).stream().filter(it -> it.matches("[^@].*\\)")).toList();
  }

  /** A framework may read an annotated class from its file, without loading it. */
  int addDeclaration(Edit edit) {
    return Declarations.has(old.visibleAnnotations) || Declarations.has(now.visibleAnnotations)
        ? edits.add(edit)
        : edits.add(edit, List.of(now.name));
  }

  private static @Nullable FieldNode fieldIn(ClassNode type, FieldNode like) {
    return type.fields.stream()
        .filter(field -> field.name.equals(like.name) && field.desc.equals(like.desc))
        .findFirst()
        .orElse(null);
  }

  private void addField(@Nullable FieldNode was, @Nullable FieldNode is) {
    FieldNode latest = requireNonNull(is != null ? is : was);
    List<String> before = was == null ? List.of() : Declarations.of(was);
    List<String> after = is == null ? List.of() : Declarations.of(is);
    boolean oneSided = was == null || is == null;
    if (was != null && is != null && was.value != null && !was.value.equals(is.value)) {
      wording.noteConstant(now, was, is);
    }
    int edit;
    if (before.equals(after)) {
      edit = NONE;
    } else if (oneSided && (latest.access & Opcodes.ACC_STATIC) == 0 && changesItsComponents()) {
      edit = header;
    } else {
      edit =
          addDeclaration(
              new Edit(
                  was == null ? Edit.Kind.NEW : is == null ? Edit.Kind.REMOVED : Edit.Kind.CODE,
                  now.name,
                  latest.name,
                  oneSided,
                  () -> wording.ofField(now, latest.name, before, after)));
    }
    fields.put(MemberKeys.of(now.name, latest.name, latest.desc), new Field(was, is, edit));
  }

  /** Whether a hunk refers to a field of this class that only one build has. */
  boolean usesAFieldOfOneSide(MethodDifference code, Segment hunk) {
    var keys = new HashSet<String>();
    for (Side side : Side.values()) {
      code.code(side)
          .code
          .subList(hunk.from(side), hunk.to(side))
          .forEach(node -> MemberKeys.collect(node, keys));
    }
    return keys.stream()
        .map(fields::get)
        .filter(Objects::nonNull)
        .anyMatch(field -> field.old == null || field.now == null);
  }

  /** Returns a method's name as it is written, or nothing for a constructor or an initialiser. */
  String nameOf(MethodNode method) {
    String name = ClassMember.of(now, method).writtenName();
    return name.startsWith("<") || List.of("new", "static").contains(name) ? "" : name;
  }

  /** A hunk in a field's initial value goes by that field. */
  String nameOf(MethodDifference difference, Segment hunk) {
    MethodCode code = difference.now;
    if (code.method.name.equals(ClassTrees.INITIALISER) || code.method.name.equals("<init>")) {
      int last = Math.max(hunk.newFrom(), hunk.newTo() - 1);
      while (code.depth(last + 1) > 0) {
        last++;
      }
      if (last < code.size() && code.code.get(last) instanceof FieldInsnNode field) {
        return field.name;
      }
    }
    return nameOf(code.method);
  }

  /** Whether the versions differ only in lines, names of variables, numbering and order. */
  boolean isUnchanged() {
    return header == NONE
        && fields.values().stream().allMatch(field -> field.edit == NONE)
        && methods.stream().allMatch(MethodEdits::isUnchanged);
  }

  void collectNeeds(BitSet edited, Set<String> needed) {
    ClassNode declared = declared(edited);
    needed.add(String.valueOf(declared.superName));
    needed.addAll(declared.interfaces);
    methods.forEach(method -> method.collectNeeds(edited, needed));
  }

  /** Returns the version whose own declaration a hybrid has. */
  ClassNode declared(BitSet edited) {
    return type(Side.of(header == NONE || edited.get(header)));
  }

  /** Returns the class with some edits, and with the members of either build that are needed. */
  ClassNode hybrid(BitSet edited, Set<String> needed) {
    ClassNode from = declared(edited);
    var type = new ClassNode();
    type.visit(
        (old.version & 0xffff) > (now.version & 0xffff) ? old.version : now.version,
        from.access,
        from.name,
        from.signature,
        from.superName,
        from.interfaces.toArray(String[]::new));
    type.sourceFile = now.sourceFile;
    type.outerClass = from.outerClass;
    type.outerMethod = from.outerMethod;
    type.outerMethodDesc = from.outerMethodDesc;
    type.nestHostClass = from.nestHostClass;
    type.visibleAnnotations = from.visibleAnnotations;
    type.invisibleAnnotations = from.invisibleAnnotations;
    type.recordComponents = from.recordComponents;
    type.nestMembers = union(old.nestMembers, now.nestMembers);
    type.permittedSubclasses =
        from.permittedSubclasses == null
            ? null
            : union(old.permittedSubclasses, now.permittedSubclasses);
    var inner = new LinkedHashMap<String, InnerClassNode>();
    Stream.of(from, now, old)
        .flatMap(version -> version.innerClasses.stream())
        .forEach(entry -> inner.putIfAbsent(entry.name, entry));
    type.innerClasses.addAll(inner.values());
    fields.forEach(
        (key, field) -> {
          FieldNode chosen = field.edit == NONE || edited.get(field.edit) ? field.now : field.old;
          if (chosen != null || needed.contains(key)) {
            type.fields.add(chosen != null ? chosen : field.now != null ? field.now : field.old);
          }
        });
    methods.forEach(method -> method.addTo(type.methods, edited, needed));
    return type;
  }

  private static @Nullable List<String> union(
      @Nullable List<String> one, @Nullable List<String> other) {
    return one == null || other == null
        ? one == null ? other : one
        : Stream.concat(one.stream(), other.stream()).distinct().toList();
  }
}
