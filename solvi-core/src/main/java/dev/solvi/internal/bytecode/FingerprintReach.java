package dev.solvi.internal.bytecode;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lists all of the project's code that one method reaches.
 *
 * <p>Methods and fields are numbered as they are met and referred to by number, so their names, the
 * compiler's numbering of lambdas and their order in the class do not show. A virtual call reaches
 * the declared method, and its overrides in every class that the reached code creates.
 */
final class FingerprintReach implements FingerprintInstructions.References {
  private static final Set<String> CALLED_BY_THE_JDK = Set.of("toString", "equals", "hashCode");
  private static final Set<String> PLAIN_SUPERTYPES =
      Set.of("java/lang/Object", "java/lang/Record", "java/lang/Enum", "java/io/Serializable");
  private static final Pattern ANONYMOUS = Pattern.compile("[\\w/$]+\\$\\d+(?![\\w$])");

  private final FingerprintScope project;
  private final String self;
  private final Set<String> createdElsewhere;
  private final StringBuilder out = new StringBuilder();
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private final Set<String> created = new LinkedHashSet<>();
  private final Set<String> literals = new HashSet<>();
  private final Set<VirtualCall> calls = new LinkedHashSet<>();

  private boolean listsIdleFields = true;

  private record VirtualCall(String owner, String name, String descriptor) {}

  /**
   * Prepares a listing for code that is called on an instance of {@code self}.
   *
   * @param createdElsewhere classes whose instances may be handed to the code
   */
  FingerprintReach(FingerprintScope project, String self, Set<String> createdElsewhere) {
    this.project = project;
    this.self = self;
    this.createdElsewhere = createdElsewhere;
  }

  /** Returns the listing of a method. */
  String list(String owner, String name, String descriptor) {
    include(owner, name, descriptor);
    return list();
  }

  /** Leaves out the fields that a created class has, and that no listed code sets or reads. */
  FingerprintReach withoutIdleFields() {
    listsIdleFields = false;
    return this;
  }

  /** Makes a method one at which the listing starts. */
  void include(String owner, String name, String descriptor) {
    created.add(self);
    calls.add(new VirtualCall(owner, name, descriptor));
    ClassNode type = project.find(owner);
    MethodNode method = type == null ? null : OriginalClassFiles.method(type, name, descriptor);
    if (type != null && method != null) {
      number(method, () -> describe(type, method));
    }
  }

  /** Returns the listing of the methods that are included. */
  String list() {
    do {
      while (!pending.isEmpty()) {
        pending.remove().run();
      }
      List.copyOf(created).forEach(instance -> overrides(instance, !instance.equals(self)));
      createdElsewhere.forEach(instance -> overrides(instance, false));
    } while (!pending.isEmpty());
    return withoutIncidentalNames(out.toString(), self);
  }

  /** Returns the classes that the listed code creates. */
  Set<String> created() {
    return created;
  }

  /** Returns the texts that stand in the listed code. */
  Set<String> literals() {
    return literals;
  }

  @Override
  public void literal(String text) {
    literals.add(text);
  }

  /** Hides the numbers of anonymous classes, and the receiver's name, so that it can be renamed. */
  private static String withoutIncidentalNames(String listing, String self) {
    var anonymous = new HashMap<String, Integer>();
    return ANONYMOUS
        .matcher(listing)
        .replaceAll(
            match -> {
              anonymous.putIfAbsent(match.group(), anonymous.size());
              return "anonymous" + anonymous.get(match.group());
            })
        .replaceAll(Pattern.quote(self) + "(?!\\w)", "this");
  }

  @Override
  public String method(int opcode, String owner, String name, String descriptor) {
    if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE) {
      calls.add(new VirtualCall(owner, name, descriptor));
      ClassNode type = project.find(owner);
      if (type != null && type.permittedSubclasses != null) {
        type.permittedSubclasses.stream().sorted().forEach(this::created);
      }
      if (type != null && isEnum(type) && (type.access & Opcodes.ACC_FINAL) == 0) {
        constants(type);
      }
    }
    ClassNode ordered = List.of("ordinal", "compareTo").contains(name) ? project.find(owner) : null;
    if (ordered != null && isEnum(ordered)) {
      out.append(
          ordered.fields.stream()
              .filter(FingerprintReach::isConstant)
              .map(field -> field.name)
              .toList());
    }
    for (ClassNode type : project.hierarchy(owner)) {
      MethodNode method = OriginalClassFiles.method(type, name, descriptor);
      if (method != null) {
        return hasCode(method) ? visit(type, method) : name + descriptor;
      }
    }
    return owner + "." + name + descriptor;
  }

  @Override
  public String field(String owner, String name, String descriptor) {
    for (ClassNode type : project.hierarchy(owner)) {
      for (FieldNode field : type.fields) {
        if (field.name.equals(name) && field.desc.equals(descriptor)) {
          // Two fields that are filled from outside differ in nothing but their names.
          return number(field, () -> describe(type, field)) + (isSynthetic(field) ? "" : name);
        }
      }
    }
    return owner + "." + name + ":" + descriptor;
  }

  @Override
  public String created(String name) {
    ClassNode type = project.find(name);
    if (type != null && created.add(name) && type.permittedSubclasses != null) {
      type.permittedSubclasses.stream().sorted().forEach(this::created);
    }
    return name;
  }

  @Override
  public Map<Integer, String> enumCases(FieldInsnNode table) {
    ClassNode holder = project.find(table.owner);
    return holder == null ? Map.of() : FingerprintSwitch.constants(holder, table.name);
  }

  private String visit(ClassNode type, MethodNode method) {
    return number(method, () -> describe(type, method));
  }

  private void describe(ClassNode type, MethodNode method) {
    out.append(method.desc).append('\n');
    if (!method.name.equals("<init>")) {
      out.append(FingerprintInstructions.of(method, method.instructions, this));
      return;
    }
    // A constructor sets the fields in the order of the source, so they are listed one by one.
    out.append(
        FingerprintInstructions.of(method, new FingerprintInitializers(type, method).rest(), this));
    type.fields.stream()
        .filter(field -> (field.access & Opcodes.ACC_STATIC) == 0)
        .filter(
            field ->
                listsIdleFields || !new FingerprintInitializers(type, method).of(field).isEmpty())
        .sorted(comparing(field -> isSynthetic(field) ? "" : field.name))
        .forEach(field -> out.append(field(type.name, field.name, field.desc)));
  }

  private void describe(ClassNode type, FieldNode field) {
    boolean isStatic = (field.access & Opcodes.ACC_STATIC) != 0;
    out.append(field.desc).append(" = ").append(field.value).append('\n');
    // The receiver's own constructors are reached from no part, yet they may hand each other
    // constants.
    List<ClassNode> receiver = project.hierarchy(self);
    boolean ofReceiver = !isStatic && receiver.contains(type);
    for (ClassNode holder : ofReceiver ? receiver : List.of(type)) {
      for (MethodNode method : sorted(holder.methods)) {
        if (method.name.equals(isStatic ? "<clinit>" : "<init>")) {
          var statements = new FingerprintInitializers(holder, method);
          out.append(FingerprintInstructions.of(method, statements.of(field), this));
          out.append(
              ofReceiver
                  ? FingerprintInstructions.of(method, statements.chainArguments(), this)
                  : "");
        }
      }
    }
    if (!isStatic && isEnum(type)) {
      constants(type);
    }
  }

  /** Reaches all constants of an enum, since an input may be any of them. */
  private void constants(ClassNode type) {
    for (FieldNode field : type.fields) {
      if (isConstant(field)) {
        field(type.name, field.name, field.desc);
      }
    }
  }

  /** Reaches the methods of a created class that our virtual calls, or a library's, may land in. */
  private void overrides(String name, boolean escapes) {
    List<ClassNode> hierarchy = project.hierarchy(name);
    boolean callback = escapes && hierarchy.stream().anyMatch(this::extendsALibraryType);
    Set<String> called = calls.stream().map(VirtualCall::name).collect(toSet());
    Predicate<MethodNode> reached =
        method ->
            callback
                || (escapes && CALLED_BY_THE_JDK.contains(method.name))
                || (called.contains(method.name) && isCalled(hierarchy, method));
    for (ClassNode type : hierarchy) {
      sorted(type.methods.stream().filter(reached).filter(FingerprintReach::isOverridable).toList())
          .forEach(method -> visit(type, method));
    }
  }

  private static boolean isOverridable(MethodNode method) {
    return (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0
        && !method.name.equals("<init>")
        && hasCode(method);
  }

  private boolean isCalled(List<ClassNode> hierarchy, MethodNode method) {
    return hierarchy.stream()
        .anyMatch(type -> calls.contains(new VirtualCall(type.name, method.name, method.desc)));
  }

  private boolean extendsALibraryType(ClassNode type) {
    return Stream.concat(Stream.of(type.superName), type.interfaces.stream())
        .anyMatch(parent -> !PLAIN_SUPERTYPES.contains(parent) && project.find(parent) == null);
  }

  private String number(Object member, Runnable describe) {
    if (numbers.putIfAbsent(member, numbers.size()) == null) {
      pending.add(describe);
    }
    return "#" + numbers.get(member);
  }

  private static List<MethodNode> sorted(List<MethodNode> methods) {
    return methods.stream().sorted(comparing(method -> method.name + method.desc)).toList();
  }

  private static boolean hasCode(MethodNode method) {
    return method.instructions.size() > 0;
  }

  private static boolean isConstant(FieldNode field) {
    return (field.access & Opcodes.ACC_ENUM) != 0;
  }

  private static boolean isSynthetic(FieldNode field) {
    return (field.access & Opcodes.ACC_SYNTHETIC) != 0;
  }

  private static boolean isEnum(ClassNode type) {
    return (type.access & Opcodes.ACC_ENUM) != 0;
  }
}
