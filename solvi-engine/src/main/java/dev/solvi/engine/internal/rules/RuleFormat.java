package dev.solvi.engine.internal.rules;

import java.util.Optional;
import java.util.ServiceLoader;

/** A kind of resource that holds logic. Implementations are found by {@link ServiceLoader}. */
public interface RuleFormat {
  /** Whether a file of this name is of the format. */
  boolean reads(String file);

  /** Returns nothing if the content is damaged, which whoever runs it will report. */
  Optional<RuleFile> read(String file, byte[] content);
}
