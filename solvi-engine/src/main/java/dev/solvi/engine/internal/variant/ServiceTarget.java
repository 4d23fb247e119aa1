package dev.solvi.engine.internal.variant;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A running service, and the cases of one file that it has answered, for variants to start from.
 *
 * @param silent whether the service has stopped replying
 * @param rejects the statuses that mean "input refused"
 * @param mask hides credentials in a text
 */
public record ServiceTarget(
    Path file,
    Function<Query, Outcome.Served> service,
    BooleanSupplier silent,
    List<Example> cases,
    List<String> rejects,
    UnaryOperator<String> mask) {}
