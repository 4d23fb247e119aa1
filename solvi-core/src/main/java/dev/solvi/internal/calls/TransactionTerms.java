package dev.solvi.internal.calls;

/**
 * What the code asks of a transaction.
 *
 * @param propagation as Spring names it
 * @param isolation as JDBC numbers it, or -1
 * @param manager empty for the usual one
 */
public record TransactionTerms(
    String propagation, boolean readOnly, int isolation, String manager) {
  /** Those of a method that asks for none. */
  public static final TransactionTerms NONE = new TransactionTerms("SUPPORTS", false, -1, "");
}
