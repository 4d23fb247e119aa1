package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Types;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Executes the calls in which nothing depends on the input. Nobody watches what such code does with
 * a value, so it is a gap if a lambda that it calls comes upon one.
 */
public final class UnwatchedCalls {
  private static final Pattern RUNS_HIDDEN_CODE =
      Pattern.compile(
          "Method\\.invoke|MethodHandle\\.invoke\\w*|Field\\.set(?!Accessible)\\w*|VarHandle\\.(set|compareAnd|getAnd)\\w*|System\\.(set|clear)Propert\\w+|\\w*ThreadLocal\\.(set|remove)");

  private final SymbolicMachine machine;
  private final Thread thread = Thread.currentThread();
  private final Set<InterpretedLambda> givenAway =
      Collections.newSetFromMap(new IdentityHashMap<>());
  private int depth;
  private volatile boolean calledOnAnotherThread;

  UnwatchedCalls(SymbolicMachine machine) {
    this.machine = machine;
  }

  /** Makes a call with its arguments as they are. */
  public @Nullable Object execute(LibraryCall call) {
    boolean ofTheJdk = Types.isPlatform(call.owner());
    for (ConcolicValue argument : call.arguments()) {
      InterpretedLambda lambda =
          argument.isNull() ? null : InterpretedLambda.ofProxy(argument.nonNull());
      if (lambda != null) {
        givenAway.add(lambda);
      }
      if (!ofTheJdk) {
        machine.escapes().release(argument.object());
      }
    }
    if (Modifier.isNative(call.member().getModifiers()) && !ofTheJdk) {
      machine.gap(call + " is native code");
    } else if (RUNS_HIDDEN_CODE.matcher(call.qualifiedName()).matches()) {
      machine.gap(call + " has effects that are not followed");
    } else if (!ofTheJdk
        && call.result() == boolean.class
        && !call.name().matches("is\\w+Enabled")) {
      machine.coverage().noteConfigurationRead();
    }
    depth++;
    try {
      return asTheCallerWould(call).execute();
    } finally {
      depth--;
      noteOtherThreads();
    }
  }

  /**
   * Some methods go by their caller's rights or loader, which would be solvi's and not a build's.
   */
  private LibraryCall asTheCallerWould(LibraryCall call) {
    InterpretedMethod caller = machine.recorder().site().code();
    if (caller != null
        && call.hasReceiver()
        && call.get(0).object() instanceof AccessibleObject member
        && call.owner().getPackageName().equals("java.lang.reflect")
        && ((Member) member)
            .getDeclaringClass()
            .getPackageName()
            .equals(caller.owner().getPackageName())) {
      member.trySetAccessible();
    }
    if (caller == null || !call.is("Class.forName", "ResourceBundle.getBundle")) {
      return call;
    }
    ConcolicValue loader = ConcolicValue.of(caller.owner().getClassLoader());
    try {
      if (call.is("forName/1")) {
        return new LibraryCall(
            Class.class.getMethod("forName", String.class, boolean.class, ClassLoader.class),
            List.of(call.get(0), ConcolicValue.of(true), loader));
      } else if (call.is("getBundle/1")
          || (call.is("getBundle/2") && call.parameter(1) == Locale.class)) {
        return new LibraryCall(
            ResourceBundle.class.getMethod(
                "getBundle", String.class, Locale.class, ClassLoader.class),
            List.of(
                call.get(0),
                call.count() == 2 ? call.get(1) : ConcolicValue.of(Locale.getDefault()),
                loader));
      }
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
    if (Stream.of(call.member().getParameterTypes())
        .noneMatch(type -> type == ClassLoader.class || type == Module.class)) {
      machine.gap(call + " is not followed into the build's own files");
    }
    return call;
  }

  /** Records the gap that another thread could not, as the machine is confined to its own. */
  public void noteOtherThreads() {
    if (calledOnAnotherThread) {
      machine.gap("a lambda runs on another thread, which is not followed");
    }
  }

  /**
   * Runs the body of a lambda that executed code has called. If that code passes it a value of the
   * input, it is a model's, or has made its gap.
   */
  @Nullable Object callBack(
      InterpretedLambda lambda, @Nullable Object[] arguments, Supplier<@Nullable Object> body)
      throws Throwable {
    if (!thread.equals(Thread.currentThread())) {
      calledOnAnotherThread = true;
      throw new InterpreterAbort("a lambda runs on another thread, which is not followed");
    }
    SymbolicHeap heap = machine.heap();
    boolean unwatched =
        (depth > 0 || givenAway.contains(lambda))
            && Stream.of(arguments).map(heap::imported).noneMatch(heap::dependsOnInput);
    long before = machine.dependentValues();
    try {
      return body.get();
    } catch (ProgramException thrown) {
      throw depth > 0 ? thrown.exception() : thrown;
    } catch (InterpreterAbort aborted) {
      machine.gap(aborted.why()); // the caller may swallow it
      throw aborted;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      machine.gap("the code cannot be followed: " + e.getClass().getSimpleName());
      throw e;
    } finally {
      if (unwatched && machine.dependentValues() != before) {
        machine.gap("a lambda works on the input for code that is not followed");
      }
    }
  }
}
