package dev.solvi.internal.calls;

import java.util.function.Predicate;

/** The transaction that a framework puts around a decision, and so ends after it. */
public record DeclaredTransaction(TransactionTerms terms, Predicate<Throwable> rollsBack) {
  public static final DeclaredTransaction NONE =
      new DeclaredTransaction(TransactionTerms.NONE, thrown -> false);
}
