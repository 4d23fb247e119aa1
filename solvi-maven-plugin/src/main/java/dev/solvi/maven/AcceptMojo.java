package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes a diff's changes to solvi-accepted.json as intended, so that they no longer fail the
 * build. With -Dsolvi.accept=cases it instead makes the failing cases expect what the code now
 * gives, and with -Dsolvi.accept=honesty it writes the baseline of the labelled sets.
 */
@Mojo(name = "accept")
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class AcceptMojo extends SolviMojo {}
