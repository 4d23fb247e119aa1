package dev.solvi.engine.internal.subject.receiver;

/** Says why solvi has nothing to pass for a dependency, as a clause that follows a class's name. */
final class UnbuildableException extends RuntimeException {
  UnbuildableException(String why) {
    super(why, null, false, false);
  }
}
