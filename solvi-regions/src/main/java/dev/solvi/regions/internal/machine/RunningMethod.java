package dev.solvi.regions.internal.machine;

import java.util.List;

/** One invocation of a method, as an {@link Abstraction} may see and change it. */
public final class RunningMethod {
  private final InterpretedMethod code;
  private final StackFrame frame;

  RunningMethod(InterpretedMethod code, StackFrame frame) {
    this.code = code;
    this.frame = frame;
  }

  public InterpretedMethod code() {
    return code;
  }

  /** Returns the variables themselves, by slot. One that was never set is null. */
  public ConcolicValue[] locals() {
    return frame.locals();
  }

  /** Returns the operands' slots, with the top one last. */
  public List<ConcolicValue> operands() {
    return frame.operands();
  }

  /** Replaces the top slots by a value that takes so many. */
  public void replaceOperands(int slots, ConcolicValue value, int size) {
    frame.pop(slots);
    frame.push(value, size);
  }

  /** Returns the class that an instruction of this method names. */
  public Class<?> type(String internalName) {
    return InterpreterMemberResolver.type(internalName, code.owner());
  }
}
