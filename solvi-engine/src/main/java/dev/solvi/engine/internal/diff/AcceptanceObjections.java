package dev.solvi.engine.internal.diff;

import java.util.List;

/**
 * What the accept file has against a diff, besides the changes that it does not cover.
 *
 * @param lost at least how many decisions no longer change as was approved
 * @param ofTheLost says which
 */
record AcceptanceObjections(List<String> warnings, long lost, String ofTheLost) {
  static final AcceptanceObjections NONE = new AcceptanceObjections(List.of(), 0, "");
}
