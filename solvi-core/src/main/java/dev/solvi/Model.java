package dev.solvi;

import static java.util.Objects.requireNonNull;

/** The model behind a {@link Claim}. A change of either field is a change of model. */
public record Model(String id, String version) {
  /** Refuses null. */
  public Model {
    requireNonNull(id, "id");
    requireNonNull(version, "version");
  }
}
