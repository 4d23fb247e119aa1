package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Splits a method or a catalog's question into its behaviours: for each the conditions on the
 * input, the result, and an example. Writes a test for each, and for both sides of every boundary.
 */
@Mojo(name = "regions", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class RegionsMojo extends SolviMojo {}
