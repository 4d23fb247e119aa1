package dev.solvi;

import java.util.List;

/** A catalog that cannot be planned, with all of its problems. */
public final class CatalogException extends IllegalArgumentException {
  private final List<String> problems;

  CatalogException(Class<?> catalog, List<String> problems) {
    super(catalog.getName() + " is not a valid catalog:\n- " + String.join("\n- ", problems));
    this.problems = List.copyOf(problems);
  }

  /** Returns one sentence for each problem. */
  public List<String> problems() {
    return problems;
  }
}
