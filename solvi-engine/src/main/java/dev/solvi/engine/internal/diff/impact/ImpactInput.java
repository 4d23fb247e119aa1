package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.ValuePath;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One decision that was compared, with all its data.
 *
 * @param before its recorded answers by question, without what is ignored
 * @param after its answers today; the same instance if it has not changed
 * @param changed also if the change is accepted
 * @param state its input
 * @param beside finds a field that is no input, or gives a missing node
 * @param currency what stands outside the input for the currency, or a missing node
 * @param questions those of its system
 * @param spelling gives an answer as the code spells it, or null if it may be data
 */
public record ImpactInput(
    String system,
    JsonNode before,
    JsonNode after,
    boolean changed,
    JsonNode state,
    Function<ValuePath, JsonNode> beside,
    JsonNode currency,
    Set<String> questions,
    Predicate<String> isCodeKey,
    Function<JsonNode, @Nullable String> spelling) {

  /** Returns the one currency of the numbers at a path of the answers, before and after. */
  public String currencyAt(ValuePath path) {
    String outer = inputCurrency();
    String then = Amounts.currencyAt(path, before, outer);
    String now = Amounts.currencyAt(path, after, outer);
    return then.isEmpty() || now.isEmpty() ? then + now : Amounts.joined(then, now);
  }

  /** Returns the currency of a number that has none beside it. */
  String inputCurrency() {
    String own = Amounts.anywhereIn(state);
    return own.isEmpty() ? Amounts.code(currency) : own;
  }

  /** Returns a field's value, or a missing node. */
  JsonNode field(ValuePath path) {
    JsonNode value = valueAt(path, state);
    return value.isMissingNode() ? beside.apply(path) : value;
  }

  static JsonNode valueAt(ValuePath path, JsonNode tree) {
    JsonNode direct = path.segments().size() == 1 ? tree.get(path.segments().get(0).name()) : null;
    return direct != null ? direct : path.gather(tree);
  }
}
