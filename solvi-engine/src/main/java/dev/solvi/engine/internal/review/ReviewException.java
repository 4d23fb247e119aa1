package dev.solvi.engine.internal.review;

/** A review's file is not what it should be. The message says what to do. */
public final class ReviewException extends RuntimeException {
  ReviewException(String message) {
    super(message);
  }
}
