package dev.solvi.spark.internal;

/**
 * Words the failures of Spark and Hadoop. These know nothing of a baseline but its paths, whose
 * partitions are production data.
 */
final class SafeErrors {
  private static final int MAX_LENGTH = 400;
  private static final int MAX_DEPTH = 20;

  private SafeErrors() {}

  /** Returns one line about the innermost cause. */
  static String describe(Throwable failure) {
    Throwable cause = failure;
    for (int i = 0; i < MAX_DEPTH && cause.getCause() != null; i++) {
      cause = cause.getCause();
    }
    String text = cause instanceof Described ? cause.getMessage() : cause.toString();
    String line = withoutPartitions(String.valueOf(text)).lines().findFirst().orElse("");
    return line.length() > MAX_LENGTH ? line.substring(0, MAX_LENGTH) + "..." : line;
  }

  static String withoutPartitions(String text) {
    return text.replaceAll("([/\\\\][^/\\\\=\\s]+)=[^/\\\\]*", "$1=*");
  }

  /** Returns an exception that Spark may log. */
  static RuntimeException withoutData(Throwable failure) {
    var safe = new Described(describe(failure));
    safe.setStackTrace(failure.getStackTrace());
    return safe;
  }

  private static final class Described extends RuntimeException {
    Described(String message) {
      super(message);
    }
  }
}
