package dev.solvi.regions.internal.decision;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.SavedObjects;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.input.CollaboratorAnswers;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import java.util.List;

/** Does to what one run saves as a real run does: it gives out ids, and follows later changes. */
final class SymbolicSaves {
  private final SymbolicMachine machine;
  private int generatedIds;

  SymbolicSaves(SymbolicMachine machine) {
    this.machine = machine;
  }

  /** Takes the objects in the arguments of a write, and the place of that call. */
  void keep(List<Object> objects, SymbolicInputLocation call) {
    List<Object> passed =
        objects.stream().filter(each -> !machine.effects().isInTheInput(each)).toList();
    if (passed.stream().noneMatch(each -> Entities.idOf(each.getClass()) != null)) {
      return;
    }
    machine.abstraction().wrote(null, "the saved entities");
    passed.forEach(this::generateId);
    for (int i = 0; i < passed.size(); i++) {
      Object object = passed.get(i);
      String name = "the saved " + object.getClass().getSimpleName();
      machine.effects().given(call.id() + " saves " + i, name, ConcolicValue.of(object));
    }
  }

  /**
   * Whether a save is sure to give back this very object, as JPA does with an entity that is new or
   * that it has handed out. It merges any other into a copy, and a record can get no id.
   */
  boolean staysTheSame(Object saved) {
    if (saved instanceof List<?> several) {
      return several.stream().allMatch(each -> each == null || staysTheSame(each));
    }
    BeanLayout.StateField field = Entities.idOf(saved.getClass());
    if (field == null || saved.getClass().isRecord()) {
      return false;
    }
    String place = machine.effects().idOf(saved);
    if (place != null) {
      return place.startsWith(CollaboratorAnswers.ID_PREFIX);
    }
    ConcolicValue id = machine.heap().get(saved, field.field());
    return !id.isDeferred() && !id.isSymbolic() && isUnset(id);
  }

  private void generateId(Object bean) {
    BeanLayout.StateField field = Entities.idOf(bean.getClass());
    if (field == null
        || bean.getClass().isRecord()
        || !isUnset(machine.heap().get(bean, field.field()))) {
      return;
    }
    JsonNode json = SavedObjects.id(++generatedIds, field.field().getType());
    if (json != null) {
      Object id = SymbolicInput.bind(json, field.typeIn(Types.of(bean.getClass())));
      machine.heap().set(bean, field.field(), ConcolicValue.of(id));
    }
  }

  private boolean isUnset(ConcolicValue id) {
    return id.isNull()
        || (id.isScalar()
            && id.sort().isNumber()
            && machine.decide(Conditions.equal(id.term(), Terms.like(id.term(), 0))));
  }
}
