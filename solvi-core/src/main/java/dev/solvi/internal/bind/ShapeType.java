package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.SimpleType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The type of an object whose members are declared by something other than a class. */
public final class ShapeType extends SimpleType {
  /** What all shapes have for a class. */
  public record Shape() {}

  final transient Map<String, JavaType> members;

  public ShapeType(Map<String, JavaType> members) {
    super(Shape.class);
    this.members = members;
  }

  @Override
  @SuppressWarnings({"EqualsHashCode", "overrides"}) // older Jacksons make hashCode final
  public boolean equals(@Nullable Object other) {
    return other instanceof ShapeType shape && members.equals(shape.members);
  }
}
