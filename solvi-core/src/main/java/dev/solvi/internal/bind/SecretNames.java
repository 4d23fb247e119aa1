package dev.solvi.internal.bind;

/**
 * The words that name a credential wherever they stand. A word that may as well name a decision's
 * data, such as "key" or "token", is for each user of this list to add.
 */
public final class SecretNames {
  /** A regular expression for one such word in lower case. */
  public static final String SURE = "(?:password|passwd|passphrase|secret|(?:api|private)_?key)";

  private SecretNames() {}
}
