package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** A position in an {@link OpenList}. Executed code that touches it ends the run. */
final class OpenIterator implements Iterator<Object> {
  private final AbstractRun run;
  private final OpenList list;
  private final int version;
  private Term position = Terms.of(0);

  OpenIterator(AbstractRun run, OpenList list) {
    this.run = run;
    this.list = list;
    this.version = list.version();
    run.machine().heap().markDependent(this);
  }

  Term hasMore() {
    if (list.version() != version) {
      throw run.refuse("a list is changed while the code goes through it");
    }
    return Conditions.less(position, list.length());
  }

  ConcolicValue take() {
    run.machine().require(hasMore(), NoSuchElementException::new);
    ConcolicValue item = list.at(position);
    moveTo(Terms.add(position, Terms.of(1)));
    return item;
  }

  private void moveTo(Term next) {
    position = next;
    run.changes().changed(this, "position");
  }

  LoopCell asCell(LoopCell.Id id) {
    return new LoopCell.Single(
        id, run.values(), () -> run.machine().value(position), value -> moveTo(value.term()));
  }

  @Override
  public boolean hasNext() {
    throw run.refuse("an iterator reaches code that is not followed");
  }

  @Override
  public Object next() {
    return hasNext();
  }

  @Override
  public void remove() {
    throw run.refuse("an iterator removes an item");
  }
}
