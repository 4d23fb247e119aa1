package dev.solvi.engine.internal.protocol;

/**
 * The end of a fork in the middle of its work. The next fork reports that item as an error and goes
 * on after it.
 *
 * @param item its number within the task
 * @param cause what happened, as a predicate: "ran out of memory"
 * @param overran whether the work outlasted its time limit
 */
public record ForkCrash(ForkTask task, int item, String cause, boolean overran) {
  public boolean isAt(ForkTask otherTask, int otherItem) {
    return item == otherItem && task.equals(otherTask);
  }
}
