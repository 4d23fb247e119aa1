package dev.solvi.regions.internal.induction;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.RunningMethod;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls and instructions on lists and arrays of any length. An empty array stands for one. */
final class OpenListModel {
  private final AbstractRun run;
  private final SymbolicMachine machine;
  private final IdentityHashMap<Object, OpenList> arrays = new IdentityHashMap<>();

  OpenListModel(AbstractRun run, SymbolicMachine machine) {
    this.run = run;
    this.machine = machine;
  }

  ConcolicValue standIn(OpenList.Front items, Class<?> type) {
    OpenList list = OpenList.ofTheInput(run, items);
    if (!type.isArray()) {
      return ConcolicValue.of(type.isInstance(list) ? list : refuse("a " + type.getSimpleName()));
    }
    Object array = Array.newInstance(type.getComponentType(), 0);
    arrays.put(array, list);
    machine.heap().markDependent(array);
    return ConcolicValue.of(array);
  }

  /** Returns the list that an object is or stands for. */
  @Nullable OpenList behind(@Nullable Object object) {
    return object instanceof OpenList list ? list : arrays.get(object);
  }

  /** Runs an instruction and returns true if it reads an open array. */
  boolean executes(RunningMethod method, int opcode) {
    boolean loads = opcode >= IALOAD && opcode <= SALOAD;
    boolean stores = opcode >= IASTORE && opcode <= SASTORE;
    if (!loads && !stores && opcode != ARRAYLENGTH) {
      return false;
    }
    List<ConcolicValue> stack = method.operands();
    int slots = loads ? 2 : !stores ? 1 : opcode == LASTORE || opcode == DASTORE ? 4 : 3;
    OpenList list = arrays.get(stack.get(stack.size() - slots).object());
    ConcolicValue top = stack.get(stack.size() - 1);
    if ((stores && list != null) || (opcode == AASTORE && arrays.containsKey(top.object()))) {
      throw run.refuse("an array of any length is changed, or is put into another");
    } else if (list == null) {
      return false;
    } else if (loads && !machine.decide(isWithin(list, top.number()))) {
      return false; // the empty array throws as the real one would
    }
    ConcolicValue value = loads ? list.at(top.number()) : machine.value(list.length());
    method.replaceOperands(slots, value, opcode == LALOAD || opcode == DALOAD ? 2 : 1);
    return true;
  }

  private static Term isWithin(OpenList list, Term index) {
    return Conditions.and(
        Conditions.atMost(Terms.of(0), index), Conditions.less(index, list.length()));
  }

  /** Returns the result of a call, or null if no open list or iterator takes part in it. */
  @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.member() instanceof Constructor<?> && call.owner() == ArrayList.class) {
      return newList(call);
    } else if (call.count() == 0 || !(call.hasReceiver() || isCopying(call))) {
      return null;
    } else if (call.get(0).object() instanceof OpenIterator iterator && call.hasReceiver()) {
      return switch (call.form()) {
        case "hasNext/1" -> machine.value(iterator.hasMore());
        case "next/1" -> iterator.take();
        default -> refuse(call);
      };
    }
    OpenList list = behind(call.get(0).object());
    if (list == null || !call.hasReceiver()) {
      return list == null ? null : copy(call, list);
    }
    return call.get(0).type().isArray() ? refuse(call) : onAList(call, list);
  }

  private static boolean isCopying(LibraryCall call) {
    return call.is("List.copyOf", "Collections.unmodifiableList");
  }

  /** A view is as good as a copy, since its list is no longer allowed to change. */
  private ConcolicValue copy(LibraryCall call, OpenList list) {
    boolean copies = call.name().equals("copyOf");
    if (copies) {
      machine.require(Conditions.not(list.hasNull()), NullPointerException::new);
    } else {
      list.frozen();
    }
    return ConcolicValue.of(list.copy().immutableBy(list.immutableBy() + (copies ? call : "")));
  }

  private @Nullable ConcolicValue newList(LibraryCall call) {
    OpenList source = call.count() == 1 ? behind(call.get(0).object()) : null;
    boolean sized = call.count() == 1 && call.parameter(0) == int.class;
    boolean wanted = run.plan().replaces(run.site()) || (sized && call.get(0).isSymbolic());
    if (source == null && !(wanted && (sized || call.count() == 0))) {
      return null;
    }
    if (sized) {
      machine.require(Conditions.atMost(Terms.of(0), call.term(0)), IllegalArgumentException::new);
    }
    return made(source == null ? new OpenList(run) : source.copy());
  }

  private ConcolicValue made(Object object) {
    run.changes().made(object, run.site());
    return ConcolicValue.of(object);
  }

  private ConcolicValue onAList(LibraryCall call, OpenList list) {
    return switch (call.form()) {
      case "size/1" -> machine.value(list.length());
      case "isEmpty/1" -> machine.value(Conditions.atMost(list.length(), Terms.of(0)));
      case "iterator/1" -> made(new OpenIterator(run, list));
      case "get/2" -> get(list, call.term(1));
      case "add/2" -> {
        list.append(call.get(1));
        yield ConcolicValue.of(true);
      }
      default -> refuse(call);
    };
  }

  /** What an immutable list throws depends on its length and on the JDK. */
  private ConcolicValue get(OpenList list, Term index) {
    if (machine.decide(isWithin(list, index))) {
      return list.at(index);
    }
    String kind = list.immutableBy();
    throw kind.isEmpty()
        ? new ProgramException(new IndexOutOfBoundsException())
        : run.functions().failure(List.of(kind, run.occasionOf(kind, List.of(list.length()))));
  }

  private ConcolicValue refuse(Object what) {
    throw run.refuse(what + " is not followed for lists of any length");
  }
}
