package dev.solvi.engine.internal.mutate;

/** What keeps mutants from being judged at all. The message is fit to be shown. */
public final class MutationException extends RuntimeException {
  MutationException(String message) {
    super(message);
  }
}
