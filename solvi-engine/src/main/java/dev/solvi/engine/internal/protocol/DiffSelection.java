package dev.solvi.engine.internal.protocol;

import java.util.List;

/**
 * Which of a baseline's decisions to re-run.
 *
 * @param conditions by the names of their parameters
 * @param shard counted from 1
 */
public record DiffSelection(List<Condition> conditions, long limit, int shard, int shards) {
  public static final DiffSelection ALL = new DiffSelection(List.of(), Long.MAX_VALUE, 1, 1);

  /** One filter, such as {@code tag} with its value. */
  public record Condition(String name, String value) {}
}
