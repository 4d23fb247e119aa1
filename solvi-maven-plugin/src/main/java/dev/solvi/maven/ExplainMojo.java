package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Shows the nearest passing and failing variants of each failing case and of each JUnit test that
 * failed in Surefire's last run; or of the tests or cases that are named, or of a baseline's
 * changed decisions. It explains and does not gate.
 */
@Mojo(name = "explain", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class ExplainMojo extends SolviMojo {}
