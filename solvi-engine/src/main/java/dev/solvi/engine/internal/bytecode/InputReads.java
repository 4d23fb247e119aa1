package dev.solvi.engine.internal.bytecode;

import static java.util.stream.Collectors.toSet;

import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.bytecode.FingerprintScope;
import dev.solvi.internal.json.Names;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * What some methods may read of their input, found in all of the project's code that they can
 * reach. It errs towards "read": an object that is handed to a library counts as read whole.
 * Immutable.
 */
public final class InputReads {
  /** The methods by which the JDK calls {@code equals}, {@code hashCode} or {@code compareTo}. */
  private static final Pattern COMPARING =
      Pattern.compile(
          "java/util/(.*\\.(distinct|sort|sorted|toSet|frequency|contains|containsAll|indexOf|removeAll|retainAll|max|min)"
              + "|\\w*Set\\..*|Objects\\.(equals|hash.*))");

  private static final Set<String> RECORD_METHODS = Set.of("equals", "hashCode", "toString");
  private static final Pattern EVERY_ENTRY =
      Pattern.compile(
          ".*(Map|Node)\\.(entrySet|keySet|values|forEach|size|isEmpty|containsValue|fields|properties|iterator)");
  private static final Pattern JDK = Pattern.compile("(java|javax|jdk|kotlin)/.*|\\[.*");

  /** Libraries that take any object, and decide nothing by its content. */
  private static final Pattern INCURIOUS =
      Pattern.compile(".*/(Logger|Log|Preconditions|Assert|Validate)|org/slf4j/.*");

  private static final Pattern REFLECTION =
      Pattern.compile(
          "java/lang/reflect/(Field|Method)|java/beans/.*|javax/(script|validation|el)/.*");

  private final ProjectHierarchy project;
  private final String rootPackage;
  private final Set<String> inputClasses;

  /** Those of them that stand in a collection or an array. */
  private final Set<String> elementClasses;

  /** Their code is not re-run, so what it would read does not count. */
  private final Set<String> collaborators;

  private final Deque<ClassMember> waiting = new ArrayDeque<>();
  private final Set<ClassMember> reached = new HashSet<>();

  /** As {@code owner.name}, under the class that each instruction names. */
  private final Set<String> fields = new HashSet<>();

  /** The methods that are called or referred to, likewise. */
  private final Set<String> calls = new HashSet<>();

  private final Set<InputKeyRead> keys = new LinkedHashSet<>();

  /** The classes that are tested for, and those whose own methods are reached. */
  private final Set<String> toldApart = new HashSet<>();

  private final Set<String> handedToLibraries = new HashSet<>();
  private final Set<String> putInContainers = new HashSet<>();
  private final Map<String, Boolean> parameterIsUsed = new HashMap<>();
  private boolean handsOutContainers;
  private boolean reflects;
  private boolean keepsFunctions;
  private boolean goesThroughMaps;

  /** Follows the code from its first methods. The classes are those of which inputs are made. */
  public InputReads(
      List<Method> methods,
      Set<Class<?>> inputClasses,
      Set<Class<?>> elementClasses,
      Set<Class<?>> collaborators,
      ProjectHierarchy project) {
    this.collaborators = collaborators.stream().map(Type::getInternalName).collect(toSet());
    this.elementClasses = elementClasses.stream().map(Type::getInternalName).collect(toSet());
    this.project = project;
    this.rootPackage =
        FingerprintScope.rootPackage(methods.get(0).getDeclaringClass()).replace('.', '/') + "/";
    this.inputClasses = inputClasses.stream().map(Type::getInternalName).collect(toSet());
    for (Method method : methods) {
      reach(
          Type.getInternalName(method.getDeclaringClass()),
          method.getName(),
          Type.getMethodDescriptor(method));
      noteParameters(method);
    }
    while (!waiting.isEmpty()) {
      ClassMember next = waiting.remove();
      scan(next.owner(), methodIn(next.owner(), next.name(), next.descriptor()).orElseThrow());
    }
  }

  private void noteParameters(Method method) {
    String owner = Type.getInternalName(method.getDeclaringClass());
    Optional<MethodNode> code =
        methodIn(owner, method.getName(), Type.getMethodDescriptor(method))
            .filter(unused -> project.subtypes(owner).isEmpty());
    List<String> names = DeclaredParameters.names(method).orElse(List.of());
    int slot = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
    for (int i = 0; i < names.size(); i++) {
      parameterIsUsed.merge(
          names.get(i), code.isEmpty() || uses(code.get(), slot), Boolean::logicalOr);
      slot += Type.getType(method.getParameterTypes()[i]).getSize();
    }
  }

  private static boolean uses(MethodNode method, int slot) {
    return Arrays.stream(method.instructions.toArray())
        .anyMatch(insn -> insn instanceof VarInsnNode local && local.var == slot);
  }

  /** Whether none of the first methods does anything with its parameter of this name. */
  public boolean neverUses(String parameter) {
    return !parameterIsUsed.getOrDefault(parameter, true);
  }

  /**
   * Whether a field may be read. The classes are those of the objects that lead to it, its own
   * last.
   */
  public boolean mayRead(Field field, List<Class<?>> holders) {
    return Stream.concat(
                Stream.of(Type.getInternalName(field.getDeclaringClass())),
                project.subtypes(Type.getInternalName(field.getDeclaringClass())).stream())
            .anyMatch(owner -> fields.contains(owner + "." + field.getName()))
        || reflects
        || holders.stream()
            .map(Type::getInternalName)
            .anyMatch(
                name ->
                    handedToLibraries.contains(name)
                        || (handsOutContainers && putInContainers.contains(name)));
  }

  /** Whether the code has a call of a method on an object of this type. */
  public boolean calls(Class<?> type, Method method) {
    return Stream.of(type, method.getDeclaringClass())
        .anyMatch(owner -> calls.contains(Type.getInternalName(owner) + "." + method.getName()));
  }

  /** Whether a field of this name, in any style, may be read in any class. */
  public boolean mayReadAFieldNamed(String name) {
    return reflects
        || fields.stream()
            .anyMatch(
                field ->
                    Names.key(field.substring(field.indexOf('.') + 1)).equals(Names.key(name)));
  }

  /** Whether it may matter which of its subclasses an object of this class is. */
  public boolean tellsSubclassesApart(Class<?> type) {
    return project.hasSubclasses(type)
        && project.subclassesInMainCode(Type.getInternalName(type)).stream()
            .anyMatch(toldApart::contains);
  }

  /** Whether any key of a map may matter, and not only the constant ones. */
  public boolean mayReadAnyKey() {
    return goesThroughMaps || handsOutContainers || reflects;
  }

  /** Returns the constant keys that are looked up in a map or JSON object of the input. */
  public Set<InputKeyRead> keys() {
    return keys;
  }

  private boolean isOwn(String name) {
    return !JDK.matcher(name).matches()
        && (project.has(name) || name.startsWith(rootPackage) || inputClasses.contains(name));
  }

  /** Reaches each method that a call may end in, and returns whether any has code. */
  private boolean reach(String owner, String name, String descriptor) {
    boolean any = reachInherited(owner, name, descriptor);
    if (!name.equals("<init>") && !owner.equals("java/lang/Object")) {
      for (String subtype : project.subtypes(owner)) {
        if (reachDeclared(subtype, name, descriptor)) {
          toldApart.add(subtype);
          any = true;
        }
      }
    }
    return any;
  }

  private boolean reachInherited(@Nullable String owner, String name, String descriptor) {
    ClassNode type = owner != null && isOwn(owner) ? project.tree(owner).orElse(null) : null;
    return type != null
        && (reachDeclared(type.name, name, descriptor)
            || reachInherited(type.superName, name, descriptor)
            || type.interfaces.stream()
                .anyMatch(parent -> reachInherited(parent, name, descriptor)));
  }

  private boolean reachDeclared(String owner, String name, String descriptor) {
    boolean declared = methodIn(owner, name, descriptor).isPresent();
    var member = new ClassMember(owner, name, descriptor);
    if (declared && reached.add(member)) {
      waiting.add(member);
    }
    return declared;
  }

  private Optional<MethodNode> methodIn(String owner, String name, String descriptor) {
    return project
        .tree(owner)
        .flatMap(new ClassMember(owner, name, descriptor)::methodIn)
        .filter(method -> method.instructions.size() > 0);
  }

  private void scan(String owner, MethodNode method) {
    Frame<BasicValue>[] frames;
    try {
      frames =
          new Analyzer<>(new InputFlowInterpreter(inputClasses::contains)).analyze(owner, method);
    } catch (AnalyzerException e) {
      reflects = true; // what cannot be followed may read anything
      return;
    }
    for (int i = 0; i < frames.length; i++) {
      if (frames[i] != null) {
        scan(method.instructions.get(i), frames[i]);
      }
    }
  }

  private void scan(AbstractInsnNode insn, Frame<BasicValue> frame) {
    if (insn instanceof FieldInsnNode field
        && (field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC)) {
      fields.add(field.owner + "." + field.name);
      if (!keepsFunctions
          && !inputClasses.contains(field.owner)
          && new StoredFunctionReads(project, this::isOwn).includes(field)) {
        keepsFunctions = true;
        reachAllFunctions();
      }
    } else if (insn instanceof TypeInsnNode test && test.getOpcode() == Opcodes.INSTANCEOF) {
      toldApart.add(test.desc);
    } else if (insn instanceof LdcInsnNode constant && constant.cst instanceof Type type) {
      toldApart.add(type.getInternalName());
    } else if (insn.getOpcode() == Opcodes.AASTORE) {
      putInContainers.add(nameOf(frame.getStack(frame.getStackSize() - 1)));
    } else if (insn instanceof MethodInsnNode call) {
      called(call, frame);
    } else if (insn instanceof InvokeDynamicInsnNode site) {
      Arrays.stream(site.bsmArgs).forEach(this::referredTo);
    }
  }

  /** Takes an argument of a lambda's, a record's or a pattern switch's call site. */
  private void referredTo(Object argument) {
    if (argument instanceof Handle handle && handle.getTag() == Opcodes.H_GETFIELD) {
      fields.add(handle.getOwner() + "." + handle.getName());
    } else if (argument instanceof Handle handle) {
      calls.add(handle.getOwner() + "." + handle.getName());
      reach(handle.getOwner(), handle.getName(), handle.getDesc());
    } else if (argument instanceof Type type && type.getSort() == Type.OBJECT) {
      toldApart.add(type.getInternalName());
    }
  }

  private void called(MethodInsnNode call, Frame<BasicValue> frame) {
    calls.add(call.owner + "." + call.name);
    if (collaborators.contains(call.owner)) {
      if (call.itf) {
        reachInherited(call.owner, call.name, call.desc); // a default method is the project's logic
      }
      return;
    }
    int first = frame.getStackSize() - Type.getArgumentCount(call.desc);
    List<BasicValue> arguments =
        IntStream.range(first, frame.getStackSize()).mapToObj(frame::getStack).toList();
    boolean followed = reach(call.owner, call.name, call.desc);
    reflects |= REFLECTION.matcher(call.owner).matches();
    BasicValue receiver =
        call.getOpcode() == Opcodes.INVOKESTATIC ? null : frame.getStack(first - 1);
    goesThroughMaps |=
        receiver != null
            && InputFlowInterpreter.isOfTheInput(receiver)
            && EVERY_ENTRY.matcher(call.owner + "." + call.name).matches();
    InputKeyRead.of(call, isOwn(call.owner), receiver, arguments).ifPresent(keys::add);
    if (call.name.equals("<init>") && isOwn(call.owner) && !inputClasses.contains(call.owner)) {
      project.tree(call.owner).ifPresent(this::reachCallbacks);
    }
    if (COMPARING.matcher(call.owner + "." + call.name).matches()) {
      elementClasses.forEach(this::reachComparison);
    }
    arguments.stream()
        .filter(
            argument ->
                argument.isReference() && call.owner.matches("java/util/(Objects|\\w*(Map|Set))"))
        .limit(1)
        .forEach(key -> reachComparison(nameOf(key)));
    List<String> types =
        arguments.stream().filter(BasicValue::isReference).map(InputReads::nameOf).toList();
    if (JDK.matcher(call.owner).matches()) {
      putInContainers.addAll(types);
    } else if (!followed && !INCURIOUS.matcher(call.owner).matches()) {
      handedToLibraries.addAll(types);
      handsOutContainers |=
          types.stream().anyMatch(type -> type.matches("java/util/.*|java/lang/Object|\\[L.*"));
    }
  }

  /** A library may call any method of an object that implements one of its interfaces. */
  private void reachCallbacks(ClassNode type) {
    if (type.interfaces.stream()
        .anyMatch(name -> !isOwn(name) && !name.equals("java/io/Serializable"))) {
      type.methods.forEach(method -> reachDeclared(type.name, method.name, method.desc));
    }
  }

  private void reachComparison(String type) {
    if (inputClasses.contains(type)) {
      reach(type, "equals", "(Ljava/lang/Object;)Z");
      reach(type, "hashCode", "()I");
      reach(type, "compareTo", "(Ljava/lang/Object;)I");
    }
  }

  /** Code that is kept in a field may have been made anywhere, as by a configuration class. */
  private void reachAllFunctions() {
    for (ClassNode type : project.mainClasses()) {
      if (type.interfaces.stream()
          .anyMatch(name -> name.matches("java/util/(function/.*|Comparator)"))) {
        reachCallbacks(type);
      }
      type.methods.stream()
          .filter(method -> !RECORD_METHODS.contains(method.name))
          .flatMap(method -> Arrays.stream(method.instructions.toArray()))
          .flatMap(
              insn ->
                  insn instanceof InvokeDynamicInsnNode site
                      ? Arrays.stream(site.bsmArgs)
                      : Stream.empty())
          .filter(
              argument ->
                  argument instanceof Handle handle
                      && inputClasses.stream()
                          .anyMatch((handle.getOwner() + handle.getDesc())::contains))
          .forEach(this::referredTo);
    }
  }

  private static String nameOf(BasicValue value) {
    return value.getType().getInternalName();
  }
}
