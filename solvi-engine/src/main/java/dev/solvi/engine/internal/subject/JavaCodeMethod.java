package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.calls.ReplaySetup;
import dev.solvi.internal.bind.Binder;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a method, for those who read its code as well as ask it.
 *
 * @param spec names just this overload
 * @param calls has the collaborators that the receiver holds
 * @param whole whether its only argument takes the whole state
 */
public record JavaCodeMethod(
    SubjectSpec spec,
    Method method,
    @Nullable Object receiver,
    List<Argument> arguments,
    boolean whole,
    Binder binder,
    ReplaySetup calls)
    implements JavaCode.Unit {
  /** A parameter that the state fills, which is any but a clock. */
  public record Argument(int position, String name, JavaType type) {}

  @Override
  public String name() {
    return spec.name().reference();
  }
}
