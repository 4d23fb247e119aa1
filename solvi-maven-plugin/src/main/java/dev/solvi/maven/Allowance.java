package dev.solvi.maven;

import org.apache.maven.plugin.MojoFailureException;

/** The percentages of a baseline's decisions that may change, and that may fail to re-run. */
record Allowance(double changed, double errors) {
  static final Allowance NONE = new Allowance(0, 0);

  static Allowance of(Settings settings, String maxChanged, String maxErrors)
      throws MojoFailureException {
    return new Allowance(
        settings.number("maxChanged", maxChanged, 100),
        settings.number("maxErrors", maxErrors, 100));
  }
}
