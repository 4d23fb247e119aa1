package dev.solvi.spring.internal.rerun;

import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggerConfiguration;
import org.springframework.boot.logging.LoggingSystem;

/** Logback prints every debug line until Spring Boot sets it up, which takes most of a re-run. */
final class BuildLogging {
  private BuildLogging() {}

  static void leaveOutDebugLines(ClassLoader loader) {
    try {
      LoggingSystem logging = LoggingSystem.get(loader);
      LoggerConfiguration root = logging.getLoggerConfiguration(LoggingSystem.ROOT_LOGGER_NAME);
      if (root != null && root.getEffectiveLevel() == LogLevel.DEBUG) {
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.INFO);
      }
    } catch (RuntimeException | LinkageError ignored) {
      // Another library does the logging, and keeps its own defaults.
    }
  }
}
