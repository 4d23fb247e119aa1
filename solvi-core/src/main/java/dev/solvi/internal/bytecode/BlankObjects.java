package dev.solvi.internal.bytecode;

import java.lang.reflect.Constructor;

/** Makes objects on which none of their class's code has run. */
public final class BlankObjects {
  private BlankObjects() {}

  /** By reflection, since javac warns of this class although the JDK exports it for the purpose. */
  public static Constructor<?> constructorOf(Class<?> type) throws ReflectiveOperationException {
    return constructorOf(type, Object.class.getConstructor());
  }

  /** Returns what makes an object of a class, and runs only this constructor of a superclass. */
  public static Constructor<?> constructorOf(Class<?> type, Constructor<?> inherited)
      throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    return (Constructor<?>)
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, inherited);
  }
}
