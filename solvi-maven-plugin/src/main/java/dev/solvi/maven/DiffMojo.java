package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Re-runs a baseline's decisions, and reports which of them change and what changed them, as in mvn
 * solvi:diff -Dbaseline=prod.db.
 */
@Mojo(name = "diff", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class DiffMojo extends SolviMojo {}
