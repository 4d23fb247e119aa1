package dev.solvi.regions.internal.machine;

/** Stands for a value that the code may pass on, but not look at. */
public record Unread(String name) {
  static boolean isInstance(Class<?> type, Value value) {
    if (value.object() instanceof Unread unread) {
      throw unread.halt();
    }
    return type.isInstance(value.object());
  }

  private Halt halt() {
    return new Halt(
        "@Prepare reads the value of "
            + name
            + ", and is followed only as far as it adds, drops or renames keys");
  }

  @Override
  public boolean equals(Object other) {
    throw halt();
  }

  @Override
  public int hashCode() {
    throw halt();
  }

  @Override
  public String toString() {
    throw halt();
  }
}
