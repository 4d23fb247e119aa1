package dev.solvi.engine.internal.source.casefile;

import dev.solvi.engine.internal.model.Flaw;
import java.util.List;

/** A case file that cannot be run at all. */
public final class CaseFileException extends Exception {
  private final transient List<Flaw> flaws;

  public CaseFileException(int line, String message) {
    this(List.of(new Flaw(Math.max(line, 1), message)));
  }

  CaseFileException(List<Flaw> flaws) {
    super(flaws.get(0).message());
    this.flaws = List.copyOf(flaws);
  }

  /** Returns all that is wrong; at least one thing. */
  public List<Flaw> flaws() {
    return flaws;
  }
}
