package dev.solvi.regions.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.DomainHint;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A type's variables, and their translation to and from JSON and to Java source. */
class SymbolicInputsTest {
  enum Perk {
    LOUNGE,
    PARKING
  }

  sealed interface Payment {}

  record Card(char kind, boolean chip) implements Payment {}

  record Transfer(BigDecimal amount) implements Payment {}

  record Order(
      String note, List<Short> items, Optional<LocalDate> due, Set<Perk> perks, Payment payment) {}

  private static SymbolicInputDomain domain(String... ranges) {
    var space =
        new SolverRequest.Space(
            List.of(), List.of(ranges), false, false, true, 2, List.of(), List.of(), 10);
    return new SymbolicInputDomain(space, new SlotLimits(List.of(), space.ranges()));
  }

  private static SymbolicInput order(SymbolicInputDomain domain) {
    return new SymbolicInputs(domain, ProjectSubclasses.sealedOnly())
        .of(SymbolicInputLocation.whole(List.of()), Types.of(Order.class), false);
  }

  @Property(seed = "1", tries = 100)
  void anInputSurvivesBeingWrittenAsACaseAndReadBack(@ForAll Random random) {
    SymbolicInputDomain domain = domain();
    SymbolicInput order = order(domain);
    var drawn = new HashMap<Variable, Object>();
    domain.variables().forEach(variable -> drawn.put(variable, draw(variable, random)));
    JsonNode json = order.json(Assignment.seeds().with(drawn));

    var read = new HashMap<Variable, Object>();
    assertThat(order.read(json, read)).as("%s", json).isTrue();
    assertThat(drawn).containsAllEntriesOf(read);
    assertThat(order.json(Assignment.seeds().with(read))).isEqualTo(json);
  }

  private static Object draw(Variable variable, Random random) {
    return switch (variable.sort()) {
      case BOOL -> random.nextBoolean();
      case CHOICE -> variable.options().get(random.nextInt(variable.options().size()));
      case TEXT -> "\"\u00e9 7".substring(random.nextInt(5));
      case DECIMAL -> BigDecimal.valueOf(random.nextLong(), 2);
      default ->
          variable.at(
              BigDecimal.valueOf(
                  random.nextInt(variable.low().intValue(), variable.high().intValue() + 1)));
    };
  }

  @Test
  void theDomainDescribesEachInputWithTheUsersRanges() {
    SymbolicInputDomain domain = domain("amount=5..9.125", "items.size=1..4");
    order(domain);

    assertThat(domain.lines())
        .containsExactly(
            "note: any text",
            "items: 1 to 4 items",
            "items[i]: any short",
            "due: any date, or empty",
            "perks: any set of Perk",
            "payment: Card or Transfer",
            "payment.kind: any char",
            "payment.chip: true or false",
            "payment.amount: 5..9.125");
  }

  @Test
  void aCaseOutsideTheRangesIsNotRead() {
    JsonNode emptyList = order(domain()).json(Assignment.seeds());

    assertThat(order(domain("items.size=1..4")).read(emptyList, new HashMap<>())).isFalse();
  }

  @Test
  void aRangeOfTheWrongTypeIsRefused() {
    assertThatThrownBy(() -> order(domain("due=1..5")))
        .isInstanceOf(GoalException.class)
        .hasMessage("solvi.ranges has \"1\" for due, which needs a date such as 2026-01-31");
  }

  @Test
  void aHintAtNullWidensTheNextDomain() {
    SymbolicInputDomain narrow = domain();
    order(narrow);

    narrow.extendFor(new DomainHint.Null(".note"));
    SymbolicInputDomain wider = narrow.widened();
    order(wider);

    assertThat(narrow.isTooNarrow()).isTrue();
    assertThat(wider.isTooNarrow()).isFalse();
    assertThat(wider.lines()).contains("note: any text, or null");
  }

  @Test
  void anInputIsWrittenAsAJavaExpression() {
    var imports = new JavaImports(getClass().getPackageName(), Set.of());

    assertThat(
            order(domain("items.size=1..4")).source(Assignment.seeds(), new JavaLiterals(imports)))
        .isEqualTo(
            "new Order(\"a\", Arrays.asList((short) 1), Optional.of(LocalDate.parse(\"%s\")), Set.of(), new Card('a', false))",
            SampleValues.TIME.substring(0, 10));
    assertThat(imports.all()).contains("java.time.LocalDate", Order.class.getCanonicalName());
  }
}
