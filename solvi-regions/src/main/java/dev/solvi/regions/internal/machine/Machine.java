package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a program on one input. */
public final class Machine {
  private static final int MAX_STEPS = 2_000_000;
  private static final int MAX_CALL_DEPTH = 100;

  private final Program program;
  private final Assignment input;
  private final Trail trail;
  private final Heap heap = new Heap(this);
  private final Givens givens = new Givens();
  private final Effects effects = new Effects(givens);
  private final Platform platform;
  private Coverage coverage;
  private int steps;
  private int depth;

  /** Takes, to run a boundary mutant, the jump at which {@code <} and {@code <=} change places. */
  public Machine(
      Program program,
      Coverage coverage,
      Assignment input,
      @Nullable Site tilted,
      Function<Machine, Platform> platform) {
    this.program = program;
    this.coverage = coverage;
    this.input = input;
    this.trail = new Trail(input, tilted, givens);
    this.platform = platform.apply(this);
  }

  public Trail trail() {
    return trail;
  }

  public Heap heap() {
    return heap;
  }

  public Givens givens() {
    return givens;
  }

  public Effects effects() {
    return effects;
  }

  Coverage coverage() {
    return coverage;
  }

  /** Runs code that is no part of the decision, and so covers none of it. */
  public boolean aside(BooleanSupplier work) {
    Coverage own = coverage;
    coverage = new Coverage();
    try {
      return work.getAsBoolean();
    } finally {
      coverage = own;
    }
  }

  public Platform platform() {
    return platform;
  }

  public boolean decide(Term condition) {
    return trail.decide(condition);
  }

  /** Decides a condition that the running code relies on, and throws into it otherwise. */
  public void require(Term condition, Supplier<Throwable> otherwise) {
    if (!decide(condition)) {
      throw new Thrown(otherwise.get());
    }
  }

  /** Returns a term's value as the usual class of its sort. */
  public Value value(Term term) {
    try {
      return Value.of(input.valueOf(term), term);
    } catch (Thrown thrown) {
      throw thrown;
    } catch (RuntimeException e) {
      throw new Thrown(e);
    }
  }

  /** Returns a term's value as a type of its sort, such as {@code char} or an enum. */
  public Value value(Term term, Class<?> type) {
    return Value.of(Value.typed(value(term).nonNull(), type), term);
  }

  /** Returns a value as a parameter or a field of a type holds it. */
  public Value cast(Value value, Class<?> type) {
    return !type.isPrimitive() || Types.boxed(type).isInstance(value.nonNull())
        ? value
        : value(Terms.convert(value.number(), Sort.of(type)), type);
  }

  /**
   * Decides which constant a boolean or an enum is. Any other value is taken as it is, which is a
   * gap.
   */
  public Value pin(Value value) {
    if (!value.isSymbolic()) {
      return value;
    }
    if (value.sort() == Sort.BOOL) {
      decide(value.term());
    } else if (value.sort() == Sort.CHOICE) {
      for (Object constant : value.type().getEnumConstants()) {
        if (decide(Conditions.equal(value.term(), Terms.of(constant)))) {
          break;
        }
      }
    } else {
      trail.gap(value.term() + " is needed as a constant here");
    }
    return Value.of(value.object());
  }

  /**
   * Returns the value under the first condition that holds, or else the last; as one term if they
   * are scalars alike.
   */
  public Value select(List<Term> conditions, List<Value> values) {
    Value last = values.get(values.size() - 1);
    if (values.stream()
        .allMatch(
            each ->
                !each.isClosed()
                    && each.isScalar()
                    && !last.isClosed()
                    && last.isScalar()
                    && each.type() == last.type())) {
      Term chosen = last.term();
      for (int i = values.size() - 2; i >= 0; i--) {
        chosen = Terms.choose(conditions.get(i), values.get(i).term(), chosen);
      }
      return value(chosen, last.type());
    }
    return IntStream.range(0, values.size() - 1)
        .filter(i -> decide(conditions.get(i)))
        .mapToObj(values::get)
        .findFirst()
        .orElse(last);
  }

  /** Returns what a function gives for whichever constant an enum is. */
  public Value overConstants(Value choice, String format, Function<Enum<?>, Value> function) {
    List<Enum<?>> constants =
        Stream.of(choice.type().getEnumConstants()).<Enum<?>>map(each -> (Enum<?>) each).toList();
    Value chosen =
        select(
            constants.stream()
                .map(each -> Conditions.equal(choice.term(), Terms.of(each)))
                .toList(),
            constants.stream().map(function).toList());
    return chosen.isSymbolic()
        ? value(Terms.named(chosen.term(), format, choice.term()), chosen.type())
        : chosen;
  }

  /** Calls a method, whose receiver comes first among the arguments and picks the override. */
  public Value invoke(Method method, List<Value> arguments) {
    if (Modifier.isStatic(method.getModifiers())) {
      return enter(method, arguments);
    }
    var all = new ArrayList<>(arguments);
    Value receiver = arguments.get(0);
    if (receiver.nonNull() instanceof Enum<?>
        && !Modifier.isFinal(receiver.type().getModifiers())
        && !Modifier.isFinal(method.getModifiers())) {
      all.set(0, pin(receiver)); // its constants have bodies
    }
    Closure closure =
        Modifier.isAbstract(method.getModifiers()) ? Closure.of(receiver.nonNull(), this) : null;
    return closure != null && Closure.isItsWork(method)
        ? closure.call(typed(method, all).subList(1, all.size()), method.getReturnType())
        : enter(program.dispatch(receiver.nonNull().getClass(), method), all);
  }

  /** Calls just this method, or runs a constructor on its object. */
  Value enter(Executable member, List<Value> arguments) {
    List<Value> typed = typed(member, arguments);
    Method replacement = program.shortcuts().replaced().get(member);
    if (replacement != null) {
      trail.gap(new Call(member, typed) + " is replaced by " + new Call(replacement, typed));
      return enter(
          replacement, typed.subList(typed.size() - replacement.getParameterCount(), typed.size()));
    }
    Optional<Code> code = program.codeOf(member);
    if (member instanceof Method && program.shortcuts().opaque().contains(member)) {
      return Unmodelled.call(this, new Call(member, typed), "is left opaque");
    }
    if (code.isEmpty()
        || (member instanceof Method && platform.standsIn(member))
        || (member instanceof Method
            && !program.isOwn(member.getDeclaringClass())
            && typed.stream().noneMatch(heap::isInvolved))) {
      return platform.call(new Call(member, typed));
    }
    Site caller = trail.site();
    if (++depth > MAX_CALL_DEPTH) {
      throw new Halt("calls nest more than " + MAX_CALL_DEPTH + " deep");
    }
    try {
      Value result = new Interpreter(this, code.get(), member, typed).run();
      trail.at(caller);
      return member instanceof Method method && method.getReturnType() != void.class
          ? cast(result, method.getReturnType())
          : Value.NULL;
    } finally {
      depth--;
    }
  }

  private List<Value> typed(Executable member, List<Value> arguments) {
    Class<?>[] parameters = member.getParameterTypes();
    int first = arguments.size() - parameters.length;
    return IntStream.range(0, arguments.size())
        .mapToObj(i -> i < first ? arguments.get(i) : cast(arguments.get(i), parameters[i - first]))
        .toList();
  }

  /**
   * Makes an object. One that has a part of the platform's, as an exception has, is made for real.
   */
  public Value construct(Constructor<?> constructor, List<Value> arguments) {
    Class<?> type = constructor.getDeclaringClass();
    Class<?> base =
        Stream.<Class<?>>iterate(type, Class::getSuperclass)
            .filter(Types::isPlatform)
            .findFirst()
            .orElseThrow();
    if ((base != Object.class && base != Record.class) || program.codeOf(constructor).isEmpty()) {
      if (program.codeOf(constructor).filter(Code::mayThrow).isPresent()
          && arguments.stream().anyMatch(heap::isInvolved)) {
        trail.gap("the checks in the constructor of " + type.getSimpleName() + " are not followed");
      }
      return platform.call(new Call(constructor, typed(constructor, arguments)));
    }
    Value made = heap.made(Reflection.allocate(type));
    enter(constructor, Stream.concat(Stream.of(made), arguments.stream()).toList());
    return type.isRecord() ? Records.build(made.nonNull(), heap) : made;
  }

  /** Whether a constructor or a setter does nothing but store its arguments. */
  public boolean onlyStores(Executable member) {
    return program.onlyStores(member);
  }

  void step(Site site) {
    trail.at(site);
    if (++steps > MAX_STEPS) {
      throw new Halt("a decision takes more than " + MAX_STEPS + " instructions");
    }
  }
}
