package dev.solvi.internal.bytecode;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** A generated class that extends or implements a type, and passes its calls to a handler. */
final class ProxySubclass {
  private static final String SUFFIX = "$$SolviProxy";
  private static final String HANDLER = "solvi$handler";
  private static final String METHODS = "solvi$methods";
  private static final Type HANDLER_TYPE = Type.getType(InvocationHandler.class);
  private static final Type METHODS_TYPE = Type.getType(Method[].class);
  private static final org.objectweb.asm.commons.Method INVOKE =
      org.objectweb.asm.commons.Method.getMethod(
          "Object invoke(Object, java.lang.reflect.Method, Object[])");

  /** Two threads may compute one value at once, and each must define a class of its own. */
  private static final AtomicInteger DEFINED = new AtomicInteger();

  private static final ClassValue<ProxySubclass> SUBCLASSES =
      new ClassValue<>() {
        @Override
        protected ProxySubclass computeValue(Class<?> type) {
          Proxies.obstacle(type)
              .ifPresent(
                  why -> {
                    throw new IllegalArgumentException(why);
                  });
          try {
            return new ProxySubclass(type);
          } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalArgumentException(type.getName() + " cannot be extended: " + e, e);
          }
        }
      };

  private final Constructor<?> blank;
  private final Field handler;

  private ProxySubclass(Class<?> type) throws ReflectiveOperationException {
    Class<?> host = canBeBeside(type) ? type : ProxySubclass.class;
    String name = Type.getInternalName(host) + SUFFIX + DEFINED.incrementAndGet();
    List<Method> methods = instanceMethods(type).stream().filter(ProxySubclass::isTaken).toList();
    Class<?> subclass =
        MethodHandles.privateLookupIn(host, MethodHandles.lookup())
            .defineClass(classFile(Type.getObjectType(name), type, methods));
    subclass.getField(METHODS).set(null, methods.toArray(Method[]::new));
    this.blank = BlankObjects.constructorOf(subclass);
    this.handler = subclass.getField(HANDLER);
  }

  static ProxySubclass of(Class<?> type) {
    return SUBCLASSES.get(type);
  }

  static boolean isOne(Class<?> type) {
    return type.isSynthetic() && type.getName().contains(SUFFIX);
  }

  /** A package that is closed to solvi, as the JDK's are, cannot take the subclass. */
  static boolean canBeBeside(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), ProxySubclass.class.getModule());
  }

  Object newInstance(InvocationHandler calls) {
    try {
      Object proxy = blank.newInstance();
      handler.set(proxy, calls);
      return proxy;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  InvocationHandler handlerOf(Object proxy) {
    try {
      return (InvocationHandler) handler.get(proxy);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the methods that can be called on an object, each in its most specific form. */
  static List<Method> instanceMethods(Class<?> type) {
    var all =
        new ArrayList<Method>(type.isInterface() ? List.of(Object.class.getMethods()) : List.of());
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      all.addAll(List.of(owner.getDeclaredMethods()));
    }
    var bySignature = new LinkedHashMap<String, Method>();
    Stream.concat(all.stream(), Stream.of(type.getMethods()))
        .filter(method -> (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0)
        .forEach(
            method ->
                bySignature.putIfAbsent(
                    method.getName() + Type.getMethodDescriptor(method), method));
    return List.copyOf(bySignature.values());
  }

  /** A bridge is left to call the method that it stands for, unless that is a superclass's. */
  private static boolean isTaken(Method method) {
    boolean leadsToASibling =
        method.isBridge()
            && Stream.of(method.getDeclaringClass().getDeclaredMethods())
                .anyMatch(other -> !other.isBridge() && other.getName().equals(method.getName()));
    return !Modifier.isFinal(method.getModifiers())
        && !leadsToASibling
        && !(method.getName().equals("finalize") && method.getParameterCount() == 0);
  }

  private static byte[] classFile(Type self, Class<?> parent, List<Method> methods) {
    var file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    file.visit(
        V17,
        ACC_PUBLIC | ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        Type.getInternalName(parent.isInterface() ? Object.class : parent),
        parent.isInterface() ? new String[] {Type.getInternalName(parent)} : null);
    file.visitField(ACC_PUBLIC, HANDLER, HANDLER_TYPE.getDescriptor(), null, null);
    file.visitField(ACC_PUBLIC | ACC_STATIC, METHODS, METHODS_TYPE.getDescriptor(), null, null);
    for (int i = 0; i < methods.size(); i++) {
      var signature = org.objectweb.asm.commons.Method.getMethod(methods.get(i));
      var code = new GeneratorAdapter(ACC_PUBLIC, signature, null, null, file);
      code.loadThis();
      code.getField(self, HANDLER, HANDLER_TYPE);
      code.loadThis();
      code.getStatic(self, METHODS, METHODS_TYPE);
      code.push(i);
      code.arrayLoad(Type.getType(Method.class));
      code.loadArgArray();
      code.invokeInterface(HANDLER_TYPE, INVOKE);
      if (signature.getReturnType().equals(Type.VOID_TYPE)) {
        code.pop();
      } else {
        code.unbox(signature.getReturnType());
      }
      code.returnValue();
      code.endMethod();
    }
    return file.toByteArray();
  }
}
